import { afterAll } from 'vitest'
import { dropDatabases } from './server.ts'

afterAll(dropDatabases)
