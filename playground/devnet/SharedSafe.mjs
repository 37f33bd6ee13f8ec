import {
  concat,
  encodeFunctionData,
  encodePacked,
  hashMessage,
  hashTypedData,
  parseEther,
  parseEventLogs,
  size,
  zeroAddress,
} from 'viem'

const CONTRACTS = {
  singleton: 'SafeL2',
  factory: 'proxies/SafeProxyFactory',
  handler: 'handler/CompatibilityFallbackHandler',
  multiSend: 'libraries/MultiSendCallOnly',
  signMessage: 'libraries/SignMessageLib',
}
const [CALL, DELEGATE_CALL] = [0, 1]
/** Statuses are in the words of Safe's transaction service. */
const WAITING = 'AWAITING_CONFIRMATIONS'

/** Safe's contracts are LGPL, so they stay in their own package. `read` gives one of that package's files. */
export function safeArtifacts(read) {
  const fileOf = (path) => `build/artifacts/contracts/${path}.sol/${path.split('/').at(-1)}.json`
  return Object.fromEntries(Object.entries(CONTRACTS).map(([name, path]) => [name, read(fileOf(path))]))
}

/** Safe's real contracts with two owners who must both sign, and the queue that Safe's service keeps for them. */
export class SharedSafe {
  /** Each is `{ call, nonce, safeTxHash, txStatus, txHash }`, and the oldest is first. */
  proposals = []
  #artifacts
  #libraries

  constructor(chain, artifacts, address, owners, libraries) {
    Object.assign(this, { chain, address, owners })
    this.#artifacts = artifacts
    this.#libraries = libraries
  }

  static async deploy(chain, artifacts, ether = '10') {
    // The contract takes signatures in the order of their owners' addresses.
    const owners = [await chain.operator('first owner'), await chain.operator('second owner')].toSorted(
      (a, b) => (BigInt(a.account.address) < BigInt(b.account.address) ? -1 : 1),
    )
    const at = {}
    for (const [name, contract] of Object.entries(artifacts))
      at[name] = await chain.deploy(owners[0], contract)
    const addresses = owners.map(({ account }) => account.address)
    const args = [addresses, 2, zeroAddress, '0x', at.handler, zeroAddress, 0, zeroAddress]
    const setup = encodeFunctionData({ abi: artifacts.singleton.abi, functionName: 'setup', args })
    const factory = { address: at.factory, abi: artifacts.factory.abi }
    const { logs } = await chain.mined(
      owners[0].writeContract({
        ...factory,
        functionName: 'createProxyWithNonce',
        args: [at.singleton, setup, 0],
      }),
    )
    const [created] = parseEventLogs({ abi: factory.abi, logs, eventName: 'ProxyCreation' })
    await chain.client.setBalance({ address: created.args.proxy, value: parseEther(ether) })
    return new SharedSafe(chain, artifacts, created.args.proxy, owners, at)
  }

  /** The proposals that wait for the second owner, in the order in which they have to run. */
  get waiting() {
    return this.proposals.filter(({ txStatus }) => txStatus === WAITING)
  }

  /** What Safe's interface answers to the Safe Apps SDK. Ask the first owner before passing on a proposal. */
  async answer(method, params) {
    const proposed = async (queued) => ({ safeTxHash: await queued })
    const methods = {
      getSafeInfo: () => ({
        safeAddress: this.address,
        chainId: this.chain.id,
        owners: this.owners.map(({ account }) => account.address),
        threshold: 2,
        isReadOnly: false,
      }),
      rpcCall: () => this.chain.client.request({ method: params.call, params: params.params }),
      sendTransactions: () => proposed(this.propose(params.txs, params.params?.safeTxGas)),
      signMessage: () => proposed(this.proposeMessage(params.message)),
      signTypedMessage: () =>
        proposed(this.#queueLibraryCall('signMessage', hashTypedData(params.typedData))),
      getTxBySafeTxHash: () => {
        const { txStatus, txHash = null } = this.find(params.safeTxHash)
        return { txStatus, txHash }
      },
    }
    try {
      if (!Object.hasOwn(methods, method)) throw new Error(`${method} is not supported`)
      return { success: true, data: await methods[method]() }
    } catch (error) {
      return { success: false, error: error.message }
    }
  }

  /** Several calls become one, through MultiSend. Resolves to the proposal's hash. */
  propose(calls, safeTxGas = 0) {
    const [first] = calls
    if (calls.length === 1)
      return this.#queue([first.to, BigInt(first.value ?? 0), first.data ?? '0x', CALL, safeTxGas])
    const packed = calls.map(({ to, value = '0', data = '0x' }) =>
      encodePacked(
        ['uint8', 'address', 'uint256', 'uint256', 'bytes'],
        [CALL, to, BigInt(value), BigInt(size(data)), data],
      ),
    )
    return this.#queueLibraryCall('multiSend', concat(packed))
  }

  /** Signing on chain, which Safe does unless the app has asked for off-chain signatures. */
  proposeMessage(raw) {
    return this.#queueLibraryCall('signMessage', hashMessage({ raw }))
  }

  find(safeTxHash) {
    const proposal = this.proposals.find((known) => known.safeTxHash === safeTxHash)
    if (!proposal) throw new Error('Transaction not found')
    return proposal
  }

  /** The second owner signs the next proposal too, and executes it. Resolves to the real transaction's hash. */
  async execute() {
    const proposal = this.#next()
    const { transactionHash, logs } = await this.#run(proposal)
    const failures = parseEventLogs({ abi: this.#safe.abi, logs, eventName: 'ExecutionFailure' })
    Object.assign(proposal, { txHash: transactionHash, txStatus: failures.length > 0 ? 'FAILED' : 'SUCCESS' })
    return transactionHash
  }

  /** The owners execute an empty transaction with the next proposal's nonce. */
  async cancel() {
    const proposal = this.#next()
    await this.#run(await this.#draft([this.address, 0n, '0x', CALL, 0], proposal.nonce))
    proposal.txStatus = 'CANCELLED'
  }

  get #safe() {
    return { address: this.address, abi: this.#artifacts.singleton.abi }
  }

  #next() {
    const [proposal] = this.waiting
    if (!proposal) throw new Error('No proposal is waiting.')
    return proposal
  }

  /** The call is tried first, so that one which would revert costs nothing and stays in the queue. */
  async #run({ call, safeTxHash }) {
    const signatures = await Promise.all(this.owners.map(({ account }) => account.sign({ hash: safeTxHash })))
    const args = [...call, concat(signatures)]
    const execution = { ...this.#safe, functionName: 'execTransaction', args, gas: 2_000_000n }
    await this.owners[1].simulateContract(execution)
    return this.chain.mined(this.owners[1].writeContract(execution))
  }

  #queueLibraryCall(functionName, argument) {
    const data = encodeFunctionData({
      abi: this.#artifacts[functionName].abi,
      functionName,
      args: [argument],
    })
    return this.#queue([this.#libraries[functionName], 0n, data, DELEGATE_CALL, 0])
  }

  /** Each proposal uses one nonce, whether it is executed or cancelled. */
  async #queue(terms) {
    const draft = await this.#draft(terms, this.proposals.length)
    if (draft.nonce !== this.proposals.length) return this.#queue(terms)
    this.proposals.push({ ...draft, txStatus: WAITING })
    return draft.safeTxHash
  }

  /** `terms` are the recipient, the value, the data, the kind of call and `safeTxGas`. Nobody is refunded. */
  async #draft(terms, nonce) {
    const call = [...terms, 0, 0, zeroAddress, zeroAddress]
    const hashing = { ...this.#safe, functionName: 'getTransactionHash', args: [...call, nonce] }
    return { call, nonce, safeTxHash: await this.chain.client.readContract(hashing) }
  }
}
