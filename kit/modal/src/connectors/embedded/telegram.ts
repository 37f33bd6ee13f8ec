import type { Social } from '@wallet-modal/protocol/embedded/frameMessages'
import { isInTelegram } from '../../directory/deepLinks.ts'

/** The providers that refuse to log anyone in from Telegram's own browser on this device. */
export function refusedInTelegram(): Social[] {
  if (!isInTelegram()) return []
  const { userAgent, maxTouchPoints } = window.navigator
  if (userAgent.includes('Android')) return ['facebook', 'x']
  if (/iPhone|iPad|iPod/.test(userAgent)) return ['google']
  if (!userAgent.includes('Macintosh')) return []
  return maxTouchPoints > 1 ? ['google'] : ['x']
}
