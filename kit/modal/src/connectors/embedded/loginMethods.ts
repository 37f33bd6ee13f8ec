import { type IObservableArray, observable } from 'mobx'

export const CONNECTOR_ID = 'AUTH'

/** The ways to log in that the app and its server both allow. It stays empty until `Offer` has loaded. */
export const loginMethods = (): IObservableArray<'email' | 'social'> => observable.array()
