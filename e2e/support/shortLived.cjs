// Loaded into npm and the tools of a scaffolded app. NODE_OPTIONS refuses these flags, which scripts/lib/run.mjs explains.
const { setFlagsFromString } = require('node:v8')

setFlagsFromString('--no-flush-bytecode')
if (process.version.startsWith('v20.')) setFlagsFromString('--interrupt-budget=1500000')
