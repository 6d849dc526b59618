import { installLlamaServer, installOllama } from './servers';

/** Before any test, so that a download does not count against its time. */
export default function install() {
  installLlamaServer();
  installOllama();
}
