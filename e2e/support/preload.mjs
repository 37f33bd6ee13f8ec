// Node loads these before Playwright installs its hooks, which cost a call to another thread for every import in them.
import '@solana/kit'
import 'ethers'
import 'viem'
import 'viem/accounts'
import 'wallet-modal-devnet'
import 'wallet-modal-server'
import 'wallet-modal-server/verify'
import 'wallet-modal/networks'
