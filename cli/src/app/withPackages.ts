type Packages = Record<string, string>

/** A manifest's list with more packages in it, in the order that npm keeps. */
export function withPackages(listed: Packages, added: Packages): Packages {
  const all = Object.entries({ ...listed, ...added })
  return Object.fromEntries(all.toSorted(([a], [b]) => a.localeCompare(b, 'en')))
}
