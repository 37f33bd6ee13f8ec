import type { Dialog } from './Dialog.ts'

/** For a step that has done its job, such as connecting. It closes the dialog, unless a view is waiting for that step. */
export function finishStep(dialog: Dialog): void {
  dialog.close(dialog.returnTo)
}
