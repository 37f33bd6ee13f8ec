// attw's own command, which remembers whether a folder exists. It would search every path of the package for each
// answer, and that is two thirds of its time on the kit.
import { Package } from './node_modules/@arethetypeswrong/core/dist/index.js'

const search = Reflect.get(Package.prototype, 'directoryExists')
const answers = new WeakMap()

Package.prototype.directoryExists = function (path) {
  if (!answers.has(this)) answers.set(this, new Map())
  const known = answers.get(this)
  if (!known.has(path)) known.set(path, search.call(this, path))
  return known.get(path)
}

await import('./node_modules/@arethetypeswrong/cli/dist/index.js')
