import { type IObservableValue, observable } from 'mobx'

export type EarlyCode = IObservableValue<string | undefined>

/**
 * The pairing's URI from the moment that it is made. A wallet that scans it then gets the proposal as soon as the
 * relay has it. A link waits for `pairingUri`, since a phone that leaves the page may freeze it before it has sent that.
 */
export const earlyCode = (): EarlyCode => observable.box()
