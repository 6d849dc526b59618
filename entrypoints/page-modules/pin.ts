export { followSelection } from '../../lib/page/pin-button';
