import { FrameError } from '@wallet-modal/protocol/embedded/frameErrors'

export const aborted = (): FrameError => new FrameError('ABORTED', 'Request was aborted')

export const loginExpired = (): FrameError =>
  new FrameError('LOGIN_EXPIRED', 'This login has expired. Start again.')
