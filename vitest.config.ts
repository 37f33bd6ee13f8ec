import { fileURLToPath } from 'node:url'
import { defineConfig } from 'vitest/config'
import { SHORT_LIVED } from './scripts/lib/run.mjs'

const source = (path: string) => fileURLToPath(new URL(path, import.meta.url))

/** These put no page's globals in place, so their files share a process, which loads each library once. */
const SHARING = ['tests/{server,wallet,input,devnet,cli}/**/*.test.ts', 'tests/compatibility/server*.test.ts']
const sharing = {
  isolate: false,
  globalSetup: 'tests/support/sharedPostgres.ts',
  setupFiles: 'tests/support/afterEachFile.ts',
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
          exclude: [...SHARING, '**/node_modules/**'],
        },
      },
      { extends: true, test: { name: 'server', include: SHARING, ...sharing } },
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
