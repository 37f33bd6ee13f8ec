import { settingsJsonSchema } from 'wallet-modal/schema'
import { errorsPage } from './errorsPage.mjs'
import { exportsPage } from './exportsPage.mjs'
import { hooksPage } from './hooksPage.mjs'
import { routesPage } from './routesPage.mjs'
import { settingsPage } from './settingsPage.mjs'

/** The function that writes each page. */
export const generatedPages = {
  'docs/reference/settings.md': () => settingsPage(settingsJsonSchema()),
  'docs/reference/hooks.md': hooksPage,
  'docs/reference/errors.md': errorsPage,
  'docs/reference/exports.md': exportsPage,
  'docs/reference/routes.md': routesPage,
}
