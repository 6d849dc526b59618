export { addRecallButtons } from '../../lib/page/recall/buttons';
export { openPicker } from '../../lib/page/recall/picker-frame';
