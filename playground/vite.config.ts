import react from '@vitejs/plugin-react'
import { defineConfig } from 'vite'
import { devnet } from 'wallet-modal-devnet/vite'
import { languageParts } from '../scripts/lib/languageParts.mjs'
import { withCreateCommand } from './createCommand.mjs'
import { devnetOptions } from './devnet/part.mjs'

// For working on the playground itself, with hot reload. `npm start` serves a build instead; see build.mjs.
export default defineConfig({
  plugins: [
    react(),
    devnet(devnetOptions()),
    languageParts,
    { name: 'create-command', transformIndexHtml: withCreateCommand },
  ],
  server: { host: '127.0.0.1' },
})
