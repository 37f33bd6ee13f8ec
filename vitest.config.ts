import { fileURLToPath } from 'node:url'
import { defineConfig } from 'vitest/config'
import { SHORT_LIVED } from './scripts/lib/run.mjs'

const source = (path: string) => fileURLToPath(new URL(path, import.meta.url))

/** These replace a module, or load a framework that looks for a page once, so each file needs a process of its own. */
const ISOLATED = [
  'tests/modal/{faults,vue,wagmi,features/pay}/**/*.test.ts',
  'tests/modal/**/{arguments,hooks,jsdom,mockConnector,solanaSend,transactions}.test.ts',
]
/** These put no page's globals in place, so a library that they share never takes itself to be in a browser. */
const SERVER = ['tests/{server,wallet,input,devnet,cli}/**/*.test.ts', 'tests/compatibility/server*.test.ts']
/** Files share a process, which loads each library once. */
const sharing = {
  isolate: false,
  globalSetup: 'tests/support/sharedPostgres.ts',
  setupFiles: ['tests/support/restoreGlobals.ts', 'tests/support/dropDatabases.ts'],
}

export default defineConfig({
  resolve: {
    alias: [
      { find: /^wallet-modal$/, replacement: source('kit/modal/src/exports/index.ts') },
      { find: /^wallet-modal\/([\w-]+)$/, replacement: source('kit/modal/src/exports/$1.ts') },
    ],
  },
  test: {
    maxWorkers: 3,
    testTimeout: 60_000,
    hookTimeout: 120_000,
    execArgv: SHORT_LIVED,
    server: { deps: { external: [/\/kit\/\w+\/dist\//] } },
    projects: [
      {
        extends: true,
        test: {
          name: 'kit',
          include: ['tests/**/*.test.{ts,tsx}'],
          exclude: [...SERVER, ...ISOLATED, '**/node_modules/**'],
          isolate: false,
          setupFiles: 'tests/support/restoreGlobals.ts',
        },
      },
      { extends: true, test: { name: 'isolated', include: ISOLATED } },
      { extends: true, test: { name: 'server', include: SERVER, ...sharing } },
      {
        extends: true,
        test: {
          name: 'postgres',
          include: ['tests/server/**/*.test.ts'],
          exclude: [
            // These touch no table.
            'tests/server/swap/**',
            '**/{accounts,blockscout,http,inFlight,prices,proxy,rpc,unknownNamespace,wallets}.test.ts',
            '**/solana{Activity,Balances}.test.ts',
            // These start no server, or choose their own databases.
            'tests/server/{verify,smart-accounts,ownModule,sign-in}/**',
            '**/{analyticsPrivacy,config,database,dataFolder,groupCommit,metrics,names}.test.ts',
            '**/{custody,userCustody,outages,pinnedSettings}.test.ts',
          ],
          env: { TEST_DATABASE: 'postgres' },
          ...sharing,
        },
      },
    ],
  },
})
