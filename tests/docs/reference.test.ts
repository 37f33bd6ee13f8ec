import { existsSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { generatedPages } from '../../scripts/lib/docs/generatedPages.mjs'
import { anchorOf } from '../../scripts/lib/docs/markdown.mjs'
import { inRoot } from '../../scripts/lib/paths.mjs'
import { docsPages } from '../support/samples.ts'

const read = (path) => readFileSync(inRoot(path), 'utf8')

test.each(Object.entries(generatedPages))(
  '%s is what `npm run docs` writes from the source',
  { timeout: 120_000 },
  (page, write) => expect(read(page)).toBe(write()),
)

test.each([
  ['method of the modal', 'wallet-modal', /^WalletModal\.(\w+)/gm, ['docs/reference/api.md']],
  ['variable of the server', 'wallet-modal-server', /^variable (\w+)/gm, docsPages],
  ['flag of the devnet', 'wallet-modal-devnet', /^command \S+ (--[\w-]+)/gm, ['docs/reference/devnet.md']],
  ['flag of the CLI', 'create-wallet-modal', /^command \S+ (--[\w-]+)/gm, ['docs/reference/cli.md']],
])('the reference names every %s', (_, report, pattern, pages) => {
  const names = [...read(`tests/compatibility/reports/${report}.txt`).matchAll(pattern)].map(
    ([, name]) => name,
  )
  const words = new Set(pages.flatMap((page) => read(page).match(/[\w-]+/g)))
  expect(names.length).toBeGreaterThan(3)
  expect(names.filter((name) => !words.has(name))).toEqual([])
})

const READMES = [
  'README.md',
  ...['cli', 'kit/modal', 'kit/server', 'kit/devnet'].map((to) => `${to}/README.md`),
]
const withoutCode = (page) => read(page).replace(/^ *```[^]*?^ *```$/gm, '')
const linksIn = (page) =>
  [...withoutCode(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)].map(([, target, anchor]) => ({
    page,
    file: target ? join(dirname(page), target) : page,
    anchor,
  }))
const anchorsIn = (page) => [...withoutCode(page).matchAll(/^#+ (.+)/gm)].map(([, text]) => anchorOf(text))

test('every link leads to a file, and to its heading', () => {
  const links = [...READMES, 'CHANGELOG.md', ...docsPages].flatMap(linksIn)
  expect(links.length).toBeGreaterThan(20)
  expect(
    links.filter(
      ({ file, anchor }) => !existsSync(inRoot(file)) || (anchor && !anchorsIn(file).includes(anchor)),
    ),
  ).toEqual([])
})

test('the index, which is also the site’s sidebar, lists every page', () => {
  const listed = linksIn('docs/README.md').map(({ file }) => file)
  expect(docsPages.filter((page) => !listed.includes(page))).toEqual(['docs/README.md'])
})

test('every guide opens with code, and the README links to it', () => {
  const guides = docsPages.filter((page) => page.startsWith('docs/guides/'))
  const linked = linksIn('README.md').map(({ file }) => file)
  expect(guides).toContain('docs/guides/getting-started.md')
  expect(guides.filter((page) => !read(page).split('\n## ')[0].includes('```'))).toEqual([])
  expect(guides.filter((page) => !linked.includes(page))).toEqual([])
})
