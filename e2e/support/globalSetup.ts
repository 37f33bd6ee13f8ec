import { reserveFolder } from './sharedInstall.ts'
import { buildPage } from './site.ts'

export default async function setUp() {
  // Every worker would begin by building this page.
  await buildPage('app', { isJoined: true })
  return reserveFolder()
}
