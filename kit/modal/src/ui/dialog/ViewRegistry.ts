import { observable, runInAction } from 'mobx'
import type { ComponentType } from 'react'
import type { Log } from '../../events/Log.ts'
import type { ViewLoaders } from '../../plugins/plugin.ts'
import type { Plugins } from '../../plugins/Plugins.ts'

export type ViewComponent = ComponentType<{ data?: unknown }>

export type ViewState =
  | { status: 'loading' }
  | { status: 'failed'; attempts: number }
  | { status: 'ready'; View: ViewComponent }

export interface Catalog {
  /** Views that came with the dialog, by name. */
  loaded: object
  lazy: ViewLoaders
  /** The wallet list needs none of the plugins' descriptions, so they download with the first view after it. */
  loadPlugins(): Promise<Plugins>
}

interface Dependencies {
  catalog: Catalog
  log: Log
  loadText(): Promise<void>
  mayPrefetch(): boolean
}

/** Finds a view by name, and downloads it when it is first wanted. */
export class ViewRegistry {
  /** Set before any view that downloads is shown. */
  plugins!: Plugins
  readonly #states = observable.map<string, ViewState>(undefined, { deep: false })
  readonly #loaders: Map<string, ViewLoaders[string]>
  readonly #attempts = new Map<string, number>()
  readonly #prefetched = new Set<string>()

  constructor(private readonly deps: Dependencies) {
    const { loaded, lazy } = deps.catalog
    this.#loaders = new Map(Object.entries(lazy))
    for (const [name, View] of Object.entries(loaded)) this.#set(name, { status: 'ready', View })
  }

  async has(view: string): Promise<boolean> {
    if (!this.#knows(view)) await this.#loadPlugins()
    return this.#knows(view)
  }

  get(view: string): ViewState {
    return this.#states.get(view) ?? { status: 'loading' }
  }

  /** Tries again if the last download failed. */
  load(view: string): void {
    if ((this.#states.get(view)?.status ?? 'failed') !== 'failed') return
    const attempts = (this.#attempts.get(view) ?? 0) + 1
    this.#attempts.set(view, attempts)
    this.#set(view, { status: 'loading' })
    this.#download(view).catch((error: unknown) => {
      this.deps.log.write('warn', `The view ${view} could not be loaded.`, error)
      this.#set(view, { status: 'failed', attempts })
    })
  }

  /** Downloads a view that may be wanted next, once. A failure shows only if it is. */
  prefetch(view: string): void {
    if (!this.deps.mayPrefetch() || this.#states.has(view) || this.#prefetched.has(view)) return
    this.#prefetched.add(view)
    this.#download(view).catch(() => undefined)
  }

  async #download(view: string): Promise<void> {
    const plugins = this.#loadPlugins()
    const code = async (): Promise<Record<string, ViewComponent | undefined>> => {
      if (!this.#loaders.has(view)) await plugins
      return { ...(await this.#loaders.get(view)?.()) }
    }
    const [module] = await Promise.all([code(), plugins, this.deps.loadText()])
    if (!module[view] && !module.default) throw new Error(`Its module exports neither ${view} nor a default.`)
    for (const [name, loader] of this.#loaders) {
      const View = module[name] ?? module.default
      if (View && loader === this.#loaders.get(view)) this.#set(name, { status: 'ready', View })
    }
  }

  async #loadPlugins(): Promise<void> {
    const plugins = await this.deps.catalog.loadPlugins()
    if (this.plugins) return
    this.plugins = plugins
    for (const { id, views } of plugins.all)
      for (const [name, load] of Object.entries(views))
        if (this.#knows(name))
          this.deps.log.write(
            'error',
            `The view ${name} of the plugin "${id}" is left out, since its name is taken.`,
          )
        else this.#loaders.set(name, load)
  }

  #knows(view: string): boolean {
    return this.#loaders.has(view) || this.get(view).status === 'ready'
  }

  #set(view: string, state: ViewState): void {
    runInAction(() => this.#states.set(view, state))
  }
}
