import { code, table } from './markdown.mjs'

const json = (value) => code(JSON.stringify(value))

function typeOf({
  type,
  title,
  anyOf,
  items,
  enum: values,
  properties,
  required = [],
  additionalProperties,
}) {
  if (anyOf) return anyOf.map(typeOf).join(', or ')
  if (values) return values.map(json).join(', ')
  if (items) return `list of ${typeOf(items)}`
  if (properties?.rpcUrls) return 'network'
  if (properties)
    return `\`{ ${Object.keys(properties)
      .map((key) => (required.includes(key) ? key : `${key}?`))
      .join(', ')} }\``
  if (type === 'object') return `map to ${typeOf(additionalProperties)}`
  return title ?? type
}

function tableOf(fields, prefix = '') {
  const rows = fields.map(([key, field]) => {
    const initial = JSON.stringify(field.default ?? []).length > 2 ? json(field.default) : ''
    return [code(prefix + key), field.description, typeOf(field), initial]
  })
  return table(['Setting', 'Meaning', 'Takes', 'Default'], rows)
}

export function settingsPage(schema) {
  const fields = Object.entries(schema.properties)
  const groups = fields.filter(([, field]) => field.properties)
  const sections = [
    '# Settings',
    '<!-- Written by scripts/docs.mjs from the settings schema. -->',
    'Settings are JSON, and each can change live through `updateOptions`. Only `networks` is required. A wrong one throws at creation, with its path and the fix. `settingsJsonSchema()` from `wallet-modal/schema` gives this page as JSON Schema.',
    tableOf(fields.filter(([, field]) => !field.properties)),
    ...groups.flatMap(([key, group]) => [
      `## ${group.label}`,
      group.description,
      tableOf(Object.entries(group.properties), `${key}.`),
    ]),
  ]
  return `${sections.join('\n\n')}\n`
}
