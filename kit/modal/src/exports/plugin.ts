// The seams: a plugin, a chain adapter and a connector, and the types that they augment.
export { needsCapability } from '../plugins/needsCapability.ts'
export { definePlugin, type IconShape, type MenuEntry, type Plugin, type ViewsOf } from '../plugins/plugin.ts'
export { viewsIn } from '../plugins/viewsIn.ts'
export type { WalletModal } from '../runtime/Modal.ts'
export type { Factory, Runtime } from '../runtime/Runtime.ts'
export type { ChainAdapter } from '../runtime/adapter.ts'
export { finishStep } from '../dialog/finishStep.ts'
export type { Route } from '../dialog/Router.ts'
export type { ViewName, Views } from '../dialog/views.ts'
export type { Account, AccountDetails } from '../connections/account.ts'
export type {
  Chain,
  ChainWaitOptions,
  Identity,
  Sender,
  Signer,
  TransactionOutcome,
  TransactionProgress,
  TransactionRequest,
  WaitOptions,
} from '../connections/chain.ts'
export type {
  Authentication,
  ConnectContext,
  Connector,
  WalletAccount,
  WalletSession,
  WalletState,
} from '../connections/connector.ts'
export { hasErrorCode, messageOf, toWalletError } from '../connections/walletErrors.ts'
export { requestLog } from '../events/RequestLog.ts'
export type { EventName } from '../events/eventNames.ts'
export type { CodeOptions, Options } from '../settings/SettingsStore.ts'
export { serviceUrl } from '../settings/serviceUrl.ts'
export type { StoredValue } from '../storage/VersionedStorage.ts'
export { PROMPT_TIMEOUT_MS } from '../wallet/commands/request.ts'
export type { ErrorCode, ErrorCodes } from '@wallet-modal/protocol/errors'
export { checkArgument, toError, WalletModalError } from '@wallet-modal/protocol/errors'
export type { CaipAddress, CaipNetworkId, Namespace, Namespaces } from '@wallet-modal/protocol/networks/caip'
export {
  isCaipNetworkId,
  namespaceOf,
  parseCaipAddress,
  referenceOf,
} from '@wallet-modal/protocol/networks/caip'
export { explorerUrl, type Network, type NetworkInput } from '@wallet-modal/protocol/networks/network'

// Async work that ends with its input.
export { Latest, unlessAborted, withDeadline } from '../async/Latest.ts'
export { Query, type QueryState } from '../async/Query.ts'
export { anySignal } from '../async/anySignal.ts'
export { loaded } from '../async/loadOnce.ts'
export { pause } from '@wallet-modal/protocol/pause'

// Finding wallets in the page, and talking to them.
export { hasMetaMaskSession, isMetaMask } from '../discovery/metaMaskSession.ts'
export { keepScanning, unlessBroken, walletIdOf } from '../discovery/pageWallets.ts'
export type { RemoteWallet, WalletConnectChain } from '../discovery/remoteWallet.ts'
export { accountsIn, callFeature, findAccount, watchAccounts } from '../discovery/standardFeatures.ts'
export { listenUntil } from '../discovery/walletEvents.ts'
export {
  CONNECT_TIMEOUT_MS,
  invalidAnswer,
  invalidArgument,
  MAX_ACCOUNTS,
  promptIn,
  SILENT_TIMEOUT_MS,
  unsupported,
} from '../discovery/walletRequests.ts'
export type { StandardAccount, StandardWallet } from '../discovery/walletStandard.ts'
export { discoverStandardWallets } from '../discovery/walletStandard.ts'

// Services: nodes, the server, balances, names and operations. `runtime.use` gives each one.
export { isRevert } from '@wallet-modal/protocol/rpc/failure'
export { type Rpc, rpc } from '../rpc/Rpc.ts'
export { withRpc } from '../rpc/withRpc.ts'
export { type Api, api, type CallOptions, refusalOf } from '../server/Api.ts'
export { capabilities, type ServerCapabilities } from '../server/ServerCapabilities.ts'
export { balanceChanges, type BalanceChanges } from '../balances/BalanceChanges.ts'
export { Pages } from '../balances/Pages.ts'
export { tokenBalances, type TokenBalances } from '../balances/TokenBalances.ts'
export { activeOwner, fetchAccountPage, type Owner } from '../balances/accountPages.ts'
export { keepFresh } from '../balances/keepFresh.ts'
export { withPrices } from '../balances/prices.ts'
export { type Identities, identities } from '../names/Identities.ts'
export { type NameLookup, nameLookup } from '../names/NameLookup.ts'
export { type Allowances, allowances, type Spending } from '../operations/Allowances.ts'
export { type Ledger, ledger } from '../operations/Ledger.ts'
export { outgoing, type Transactions, transactions } from '../operations/Transactions.ts'
export type { BatchCall, ChainBatches } from '../operations/batches.ts'
export type {
  Movement,
  Operation,
  OperationDraft,
  OperationEvent,
  OperationState,
  Reference,
  Tracker,
  TrackerContext,
} from '../operations/operation.ts'
export { errorOf, isFinal, isSubmitting, isUnderWay, mayHaveMoved } from '../operations/operation.ts'
export type { ChainPayments, FoundPayment, Invoice, PaymentSearch } from '../operations/payments.ts'
export { amountToSend } from '../operations/payments.ts'
export type { ChainTransfers, Costs, Transfer, TransferPlan } from '../operations/transfers.ts'
export { transfersOn } from '../operations/transfers.ts'

// Amounts, tokens, recipients and text.
export { formatExact, formatFiat, formatSignificant, splitFiat } from '../amounts/formatAmount.ts'
export { type AmountReading, parseAmount, readAmount, toAmountText } from '../amounts/parseAmount.ts'
export { parseChainId } from '../networks/chainId.ts'
export type { Payment, RecipientProblem, RecipientReading, WrongPrefix } from '../recipients/recipient.ts'
export { looksAlike, MAX_RECIPIENT_LENGTH, readRecipient } from '../recipients/recipient.ts'
export type { Text, Translate } from '../text/Text.ts'
export { type ChainTokens, readHolding, type TokenProbe } from '../tokens/chainTokens.ts'
export { listedTokens } from '../tokens/listedTokens.ts'
export type { Holding, Token } from '../tokens/token.ts'
export {
  cleanToken,
  fiatValue,
  isLowQuality,
  nativeToken,
  tokenAddressIn,
  tokenId,
  tokenKey,
} from '../tokens/token.ts'
export { historySchema } from '@wallet-modal/protocol/activity/api'
export { formatBalance as formatQuantity, formatUnits } from '@wallet-modal/protocol/amounts/units'
export { moneyField, optionalText } from '@wallet-modal/protocol/api/fields'
export { CURRENCIES, pricesSchema } from '@wallet-modal/protocol/api/price'
export { addressKey, nativeTokenAddress } from '@wallet-modal/protocol/api/token'
export { coinTypeOf } from '@wallet-modal/protocol/names/api'
export { nftsSchema } from '@wallet-modal/protocol/portfolio/api'
export { cleanText, shortenAddress } from '@wallet-modal/protocol/text/display'
export { isImageUrl, svgToUrl } from '@wallet-modal/protocol/text/url'
export { RepeatableRequest } from '../connections/RepeatableRequest.ts'
export type { ChainRequests } from '../operations/AppRequests.ts'
