import { Command } from 'commander'
import manifest from '../package.json' with { type: 'json' }
import { ConfigError } from './config/ConfigError.ts'
import { backup, restore } from './database/commands/backup.ts'
import { init } from './database/commands/init.ts'
import { moveToPostgres } from './database/commands/moveToPostgres.ts'
import type { ServerModule } from './module.ts'
import { allModules } from './modules.ts'
import { describeError } from './monitoring/Logger.ts'
import { readConfig } from './runtime/loadConfig.ts'
import { Runtime, type RuntimeOptions } from './runtime/Runtime.ts'

async function serve(runtime: Runtime): Promise<void> {
  const started = runtime.listen()
  const stop = async (signal: string): Promise<void> => {
    runtime.log.info('stopping', { signal })
    await started.catch(() => process.exit(1))
    await runtime.close()
    runtime.log.info('stopped')
    process.exit(0)
  }
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => void stop(signal))
  await started
}

/** What a command is given, and where its result goes. */
export interface Terminal {
  /** The process's own by default. */
  args?: string[]
  env: Record<string, string | undefined>
  print(text: string): void
  printError(text: string): void
}

/**
 * Resolves to the exit code, or with no subcommand to 0 once the server listens. Commander itself answers `--help`,
 * `--version` and a wrong flag, and ends the process.
 */
export async function execute(terminal: Terminal, own?: readonly ServerModule[]): Promise<number> {
  const { args, env } = terminal
  const modules = allModules(own)
  const program = new Command('wallet-modal-server')
    .description(manifest.description)
    .version(manifest.version)
    .option('--port <n>', 'the port, or 0 for a free one (default: 8787)')
    .option('--host <host>', 'the address to listen on (default: 127.0.0.1)')
    .option('--config <file>', 'a JSON config file, which may have comments')
    .option('--data <dir>', 'the folder of the embedded database (default: .wallet-modal-data)')
    .configureHelp({ showGlobalOptions: true })

  function createRuntime(options: RuntimeOptions = {}): Runtime {
    const { port, host, config, data } = program.opts<Record<string, string | undefined>>()
    const settings = readConfig({ file: config ?? env.WALLET_MODAL_CONFIG, env }, modules, [
      ['--port', 'port', port],
      ['--host', 'host', host],
      ['--data', 'dataDir', data],
    ])
    return new Runtime(settings, modules, options, true)
  }

  /** A command's result goes to standard output, so its log does not. */
  async function run(command: (runtime: Runtime) => Promise<string>): Promise<void> {
    terminal.print(
      await command(createRuntime({ log: (entry) => terminal.printError(JSON.stringify(entry)) })),
    )
  }

  program.action(() => serve(createRuntime()))
  program
    .command('init')
    .description('create the database of a new server')
    .action(() => run(({ database }) => init(database)))
  program
    .command('backup <folder>')
    .description('copy the embedded database to a new folder, also while the server runs')
    .action((folder: string) => run(({ database }) => backup(database, folder)))
  program
    .command('restore <folder>')
    .description('check a backup, and put it in the empty data folder')
    .action((folder: string) =>
      run((runtime) => restore(runtime.database, folder, (db) => runtime.inspectBackup(db))),
    )
  program
    .command('move-to-postgres')
    .description('move the embedded database to the empty PostgreSQL database at DATABASE_URL')
    .action(() => run(({ database }) => moveToPostgres(database)))
  for (const module of modules)
    for (const command of module.commands ?? []) {
      const subcommand = program.command(command.name).description(command.description)
      for (const [flags, help] of Object.entries(command.options ?? {})) subcommand.option(flags, help)
      subcommand.action((options) => run((runtime) => runtime.runCommand(module, command, options)))
    }

  try {
    await program.parseAsync(args, args && { from: 'user' })
    return 0
  } catch (error) {
    terminal.printError(error instanceof ConfigError ? error.message : describeError(error))
    return 1
  }
}

/** Runs the `wallet-modal-server` command with your own modules. It reads the process's arguments, and may end it. */
export async function runCommandLine({
  modules: own,
}: { modules?: readonly ServerModule[] } = {}): Promise<void> {
  const code = await execute({ env: process.env, print: console.log, printError: console.error }, own)
  if (code !== 0) process.exit(code)
}
