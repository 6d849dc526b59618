import { errorText } from '../messaging/service';
import { sessionMap } from './session';

const faults = sessionMap<string>('disk');

/** For writes that the meter and the handoff must outlive, as on a full disk. True when the write went through. */
export async function tryWrite(write: () => Promise<unknown>): Promise<boolean> {
  try {
    await write();
    return true;
  } catch (error) {
    await faults.set('fault', errorText(error));
    return false;
  }
}

/** Why the last failed write failed, until `clearDiskFault`. */
export function diskFault(): Promise<string | undefined> {
  return faults.get('fault');
}

export function clearDiskFault(): Promise<void> {
  return faults.delete('fault');
}
