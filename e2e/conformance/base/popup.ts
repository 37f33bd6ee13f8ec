import { answerBaseSdk } from '../../../playground/src/hosts/answerBaseSdk.ts'

const { askBase, tellBase } = window as any
answerBaseSdk(askBase, tellBase)
