import { formatBalance } from '@wallet-modal/protocol/amounts/units'
import { accountWatch } from '../balances/AccountWatch.ts'
import { keepFresh } from '../balances/keepFresh.ts'
import { nativeBalances } from '../balances/NativeBalances.ts'
import { identities } from '../names/Identities.ts'
import { ledgerNeed } from '../operations/ledgerNeed.ts'
import type { Runtime } from '../runtime/Runtime.ts'

/** What every connected account shows, on the button as well as in the dialog. */
export function accountDetails(runtime: Runtime): void {
  const { accounts, connections, text } = runtime
  const balances = runtime.use(nativeBalances)
  accounts.addSource((namespace) => {
    const { balance, balanceSymbol } = balances.details(namespace)
    if (!balance) return {}
    // The button has one line, on which the digits of a few wei would leave no room for the account.
    const amount = balance.startsWith('0.00000000')
      ? `<${formatBalance('0.00000001', text.locale)}`
      : formatBalance(balance, text.locale, connections.network(namespace)?.nativeCurrency.decimals)
    return { displayBalance: `${amount} ${balanceSymbol}` }
  })
  runtime.use(accountWatch)
  const names = runtime.use(identities)
  keepFresh(runtime, () => names.retry())
  const need = runtime.use(ledgerNeed)
  runtime.useWhen(
    () => need.get(),
    async () => (await import('./tracking.ts')).tracking,
  )
}
