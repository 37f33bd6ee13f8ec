import { type CaipNetworkId, isBuiltInNetworkId } from '@wallet-modal/protocol/networks/caip'
import { isHttpUrl } from '@wallet-modal/protocol/text/url'
import * as v from 'valibot'

/** Trimmed text that passes `test`. `expected` completes the sentence "expected …". */
export const textThat = (test: (value: string) => boolean, expected: string) =>
  v.pipe(v.string(), v.trim(), v.check(test, expected))

export const label = v.pipe(v.string(), v.trim(), v.minLength(1), v.maxLength(200))

/** A list, which the environment writes as one text with commas or spaces. */
export const listOf = (item: v.GenericSchema<string>) =>
  v.pipe(
    v.union([v.array(v.string()), v.string()]),
    v.transform((value) => (typeof value === 'string' ? value.split(/[\s,]+/).filter(Boolean) : value)),
    v.array(item),
  )

export const networkId = v.pipe(
  textThat(isBuiltInNetworkId, 'a CAIP-2 id such as "eip155:1"'),
  v.transform((id) => id as CaipNetworkId),
)

export const httpUrl = textThat(isHttpUrl, 'a URL that starts with https:// or http://')

/** A URL that paths are added to. It loses its last slash. */
export const baseUrl = v.pipe(
  httpUrl,
  v.transform((url) => url.replace(/\/$/, '')),
)

/** A whole number, which may be written as text since the environment has nothing else. */
export const whole = (min: number, max: number) =>
  v.pipe(
    v.union([v.number(), v.string()]),
    v.transform((value) => (/^\s*\d+\s*$/.test(String(value)) ? Number(value) : Number.NaN)),
    v.check((value) => value >= min && value <= max, `a whole number from ${min} to ${max}`),
  )

export const port = whole(0, 65535)

type Group<Entries extends v.ObjectEntries> = v.StrictObjectSchema<Entries, undefined>

/** A group of settings that may be left out, since each has a default. */
export function section<Entries extends v.ObjectEntries>(
  entries: Entries,
): v.OptionalSchema<Group<Entries>, v.InferInput<Group<Entries>>> {
  return v.optional(v.strictObject(entries), {} as v.InferInput<Group<Entries>>)
}
