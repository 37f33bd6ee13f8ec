import { ERC_1271_YES, signatureCheck } from '@wallet-modal/protocol/evm/erc1271'
import { isRevert } from '@wallet-modal/protocol/rpc/failure'
import type { Address, Hex } from 'viem'
import {
  encodeDeployData,
  erc6492SignatureValidatorAbi,
  erc6492SignatureValidatorByteCode,
  hashMessage,
  isAddress,
  isAddressEqual,
  isHex,
  recoverAddress,
  size,
  zeroAddress,
} from 'viem'
import { nodeClient } from './nodeClient.ts'
import type { SignedText } from './signedText.ts'
import { SignInError } from './SignInError.ts'

const ERC_6492_SUFFIX_BYTES = 32

export type Recover = (signed: { hash: Hex; signature: Hex }) => Promise<Address>

/** viem's `verifyHash` would report a dead node as a bad signature. */
async function askChain(
  urls: readonly string[],
  call: { to?: Hex; data: Hex },
  isAnswer: (answer: unknown) => boolean,
): Promise<unknown> {
  try {
    return await nodeClient().request(urls, { method: 'eth_call', params: [call, 'latest'] }, isAnswer)
  } catch (error) {
    if (isRevert(error)) return undefined
    throw new SignInError('CHAIN_UNREACHABLE', 'The chain could not be reached to check the signature', error)
  }
}

/**
 * Checks a `personal_sign` signature by a key, a contract (ERC-1271) or a contract that is not deployed yet
 * (ERC-6492). A key needs no chain. A contract is asked through the first of `rpcUrls` that answers, and when
 * none does this throws `CHAIN_UNREACHABLE`.
 */
export async function isEvmSignatureValid(
  signed: SignedText & { rpcUrls: readonly string[] },
  recover: Recover = recoverAddress,
): Promise<boolean> {
  if (!isAddress(signed.address, { strict: false }) || signed.address === zeroAddress) return false
  if (!/^0x([\da-f]{2})*$/i.test(signed.signature)) return false
  const address = signed.address.toLowerCase() as Address
  const signature = signed.signature as Hex
  const hash = hashMessage(signed.message)

  const signer = await recover({ hash, signature }).catch(() => undefined)
  if (signer && isAddressEqual(signer, address)) return true
  if (signed.rpcUrls.length === 0) return false

  // The validator reverts on a signature too short for ERC-6492's suffix, such as a Safe's empty one.
  if (size(signature) < ERC_6492_SUFFIX_BYTES)
    return (await askChain(signed.rpcUrls, signatureCheck(address, hash, signature), isHex)) === ERC_1271_YES

  // This runs ERC-6492's validator without deploying it.
  const data = encodeDeployData({
    abi: erc6492SignatureValidatorAbi,
    bytecode: erc6492SignatureValidatorByteCode,
    args: [address, hash, signature],
  })
  const isVerdict = (answer: unknown): boolean => answer === '0x01' || answer === '0x00'
  return (await askChain(signed.rpcUrls, { data }, isVerdict)) === '0x01'
}
