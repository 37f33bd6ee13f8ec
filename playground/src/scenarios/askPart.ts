import type { PageDevnet } from 'wallet-modal-devnet/wallet'

/** Where `playground/devnet/part.mjs` serves a route. */
export const partUrl = ({ url }: Pick<PageDevnet, 'url'>, route: string): string =>
  `${url}/playground/${route}`

/** A GET of that route, or a POST if there is a body. A refusal rejects with its reason. */
export async function askPart<Answer>(devnet: PageDevnet, route: string, body?: object): Promise<Answer> {
  const response = await fetch(
    partUrl(devnet, route),
    body && { method: 'POST', body: JSON.stringify(body) },
  ).catch(() => Promise.reject(new Error(DEVNET_SILENT)))
  if (!response.ok) throw new Error(await response.text())
  return (await response.json()) as Answer
}

export const DEVNET_SILENT = 'The devnet did not answer. Is npm start still running?'
