import { erc20Abi, parseAbi } from 'viem'
import { generatePrivateKey, privateKeyToAddress } from 'viem/accounts'

export const newAddress = () => privateKeyToAddress(generatePrivateKey())

/** What `owner` holds on a devnet chain: of the token at `address`, or of the coin when there is none. */
export const holdingOf = ({ client }, address, owner): Promise<bigint> =>
  address
    ? client.readContract({ address, abi: erc20Abi, functionName: 'balanceOf', args: [owner] })
    : client.getBalance({ address: owner })

/** Anyone may mint the test tokens. */
export const mint = (chain, address, to, amount: bigint) =>
  chain.mined(
    chain.client.writeContract({
      address,
      abi: parseAbi(['function mint(address, uint256)']),
      args: [to, amount],
    }),
  )
