import { installLlamaServer, installOllama } from './servers';
import { installSillyTavern } from './sillytavern';

/** Before any test, so that a download does not count against its time. */
export default function install() {
  installLlamaServer();
  installOllama();
  installSillyTavern();
}
