import * as abis from '@metamask/delegation-abis'
import * as code from '@metamask/delegation-abis/bytecode'
import { type Address, type Hex, parseEther } from 'viem'
import type { EvmChain } from '../../host/EvmChain.ts'
import gasMeter from './GasMeter.generated.json'
import openPaymaster from './OpenPaymaster.generated.json'

const PAYMASTER_DEPOSIT = parseEther('10000')
/** Where solc left room for the address of the P-256 library. */
const LIBRARY_PLACEHOLDER = /__\$[\da-f]{34}\$__/g

const STANDALONE = [
  'SimpleFactory',
  'TimestampEnforcer',
  'NativeTokenTransferAmountEnforcer',
  'ExactCalldataEnforcer',
  'ERC20TransferAmountEnforcer',
  'ValueLteEnforcer',
] as const

type Name =
  | (typeof STANDALONE)[number]
  | 'EntryPoint'
  | 'DelegationManager'
  | 'HybridDeleGatorImpl'
  | 'EIP7702StatelessDeleGatorImpl'

export interface AccountDeployment {
  contracts: Record<Name, Address>
  paymaster: Address
  /** The runtime code of GasMeter.sol. */
  meterCode: Hex
}

/** EntryPoint 0.7 and MetaMask's delegation framework, from their published bytecode. */
export async function deployAccountContracts(chain: EvmChain): Promise<AccountDeployment> {
  const operator = await chain.operator('accounts')
  const deploy = (bytecode: string, abi: readonly unknown[] = [], args: Address[] = []): Promise<Address> =>
    chain.deploy(operator, { abi, bytecode }, args)

  const EntryPoint = await deploy(code.EntryPoint)
  const DelegationManager = await deploy(code.DelegationManager, abis.DelegationManager, [
    operator.account.address,
  ])
  const hybrid = code.HybridDeleGator.replace(LIBRARY_PLACEHOLDER, (await deploy(code.SCL_RIP7212)).slice(2))
  const HybridDeleGatorImpl = await deploy(hybrid, abis.HybridDeleGator, [DelegationManager, EntryPoint])
  const contracts = { EntryPoint, DelegationManager, HybridDeleGatorImpl } as Record<Name, Address>
  const bytecodes: Record<(typeof STANDALONE)[number], Hex> = code
  for (const name of STANDALONE) contracts[name] = await deploy(bytecodes[name])

  const paymaster = await deploy(openPaymaster.bytecode)
  const deposit = { functionName: 'depositTo', args: [paymaster], value: PAYMASTER_DEPOSIT } as const
  await chain.mined(operator.writeContract({ address: EntryPoint, abi: abis.EntryPoint, ...deposit }))
  const meterCode = (await operator.getCode({ address: await deploy(gasMeter.bytecode) })) as Hex
  // Last, since the addresses of the others decide those of the separate smart accounts in stored data.
  contracts.EIP7702StatelessDeleGatorImpl = await deploy(
    code.EIP7702StatelessDeleGator,
    abis.EIP7702StatelessDeleGator,
    [DelegationManager, EntryPoint],
  )
  return { contracts, paymaster, meterCode }
}
