// The rules for every package but the modal.

const PACKAGES = '^(kit/(protocol|server|wallet|devnet)|cli|playground)/src'

/** Each folder's entries, lowest first. An entry imports only from earlier ones, so no two can form a circle. */
const LAYERS = {
  'kit/server/src': `time.ts monitoring config database http limits upstream verify chains prices identity
    context.ts module.ts modules runtime modules.ts server.ts commandLine.ts pgliteWorker.ts bin.ts exports`,
  'kit/server/src/modules/embedded': `migrations refusal.ts tables.ts smartAccountsConfig.ts config.ts
    pinnedSettings.ts custody login site smart-accounts startEmbedded.ts module.ts`,
  'kit/wallet/src': `messages.ts toFrameError.ts refusals.ts params.ts approvals vault prompts login accounts requests
    signer views main.ts`,
  'kit/devnet/src':
    'RpcError.ts signers wallet faucet phone host parts parts.ts startDevnet.ts playwright bin exports',
  'cli/src': 'CliError.ts appConfig.ts app terminal plan.ts nextSteps.ts createApp.ts index.ts',
  'playground/src': `styles widgets config log scenarios hosts Playground.ts controls editor panels stage Header.tsx
    SectionLinks.tsx SharedLinkPrompt.tsx App.tsx main.tsx`,
}

const forbid = (name, from, to) => ({ name, severity: 'error', from, to })
const anyOf = (folder, entries) => `^${folder}/(${entries.join('|').replaceAll('.', '\\.')})(/|$)`

function layerRules([folder, list]) {
  const entries = list.split(/\s+/)
  const within = `^${folder}/`
  return [
    ...entries.map((entry, index) =>
      forbid(
        `${folder}/${entry} imports only what is below it`,
        { path: anyOf(folder, [entry]) },
        { path: within, pathNot: anyOf(folder, entries.slice(0, index + 1)) },
      ),
    ),
    forbid(`${folder} has an entry with no layer`, { path: within, pathNot: anyOf(folder, entries) }, {}),
  ]
}

const SERVER = '^kit/server/src'

module.exports = [
  { ...forbid('no-folder-cycles', { path: PACKAGES }, { circular: true }), scope: 'folder' },
  ...Object.entries(LAYERS).flatMap(layerRules),
  forbid(
    'server-modules-keep-apart',
    { path: `${SERVER}/modules/([^/]+)/` },
    { path: `${SERVER}/modules/`, pathNot: `${SERVER}/modules/$1/` },
  ),
  forbid(
    'one-list-of-server-modules',
    { path: SERVER, pathNot: `${SERVER}/modules(/|\\.ts$)` },
    { path: `${SERVER}/modules/` },
  ),
  forbid(
    'one-list-of-devnet-parts',
    { path: '^kit/devnet/src', pathNot: '^kit/devnet/src/(parts/|parts\\.ts$|exports/)' },
    { path: '^kit/devnet/src/parts/' },
  ),
]
