import { icons } from 'lucide'

const IMPORT = /import \{([^}]*)\} from ['"]lucide['"]/

/** Copies each icon into the modules that draw it. One that two views shared would become a file of 100 bytes. */
export const inlineIcons = {
  name: 'inline-icons',
  enforce: 'pre',
  transform: {
    filter: { code: IMPORT },
    handler: (code) =>
      code.replace(IMPORT, (_, names) =>
        [...names.matchAll(/(\w+)(?: as (\w+))?/g)]
          .map(([, name, local = name]) => `const ${local} = ${JSON.stringify(Reflect.get(icons, name))};`)
          .join(''),
      ),
  },
}
