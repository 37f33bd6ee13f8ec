import { readdirSync, readFileSync } from 'node:fs'
import { inRoot } from '../paths.mjs'
import { code, table } from './markdown.mjs'

const INTRO = `# Errors

<!-- Written by scripts/docs.mjs from the doc comments of ErrorCodes. -->

Every failure is a \`WalletModalError\`. Its \`code\` is stable, its \`message\` is English for developers, and its \`cause\` is the wallet's or the server's own error, with its original code.

\`\`\`ts
import { type WalletModal, WalletModalError } from 'wallet-modal'

export async function sign(modal: WalletModal): Promise<string | undefined> {
  try {
    return await modal.signMessage({ message: 'Hello' })
  } catch (error) {
    if (error instanceof WalletModalError && error.code === 'USER_REJECTED') return undefined
    throw error
  }
}
\`\`\`

The modal's own views never show \`message\` as the explanation. They say what happened in the visitor's language, and keep the raw text under "Details".`

const bodyIn = (file) =>
  /^( *)(?:export )?interface ErrorCodes \{\n([^]*?)^\1\}/m.exec(readFileSync(file, 'utf8'))?.[2] ?? ''

const rowsOf = (body) =>
  [...body.matchAll(/(?:\/\*\*([^]*?)\*\/\s*)?(\w+): true/g)].map(([, comment, name]) => {
    if (!comment) throw new Error(`The error code ${name} needs a doc comment, which the docs show.`)
    return [code(name), comment.replace(/\n *\*?/g, '').trim()]
  })

/** A line comment in the interface starts a section. The codes that features add go to the last one. */
export function errorsPage() {
  const sections = bodyIn(inRoot('kit/protocol/src/errors.ts'))
    .split(/^ *\/\/ /m)
    .slice(1)
    .map((text) => ({ heading: text.split('\n')[0], rows: rowsOf(text) }))
  const added = readdirSync(inRoot('kit/modal/src'), { recursive: true, encoding: 'utf8' })
    .filter((name) => /\.tsx?$/.test(name))
    .flatMap((name) => rowsOf(bodyIn(inRoot('kit/modal/src', name))))
  const { rows: last } = sections.at(-1)
  last.push(...added)
  last.sort(([a], [b]) => a.localeCompare(b, 'en'))
  const tables = sections.map(({ heading, rows }) => `## ${heading}\n\n${table(['Code', 'Means'], rows)}`)
  return `${[INTRO, ...tables].join('\n\n')}\n`
}
