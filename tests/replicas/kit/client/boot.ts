import type { Boot } from '../types';

export const boot: Boot = JSON.parse(document.getElementById('replica-boot').textContent);
export const { options } = boot;

const LABELS = {
  send: ['Send message', 'Nachricht senden', 'メッセージを送信'],
  stop: ['Stop', 'Anhalten', '停止'],
  model: ['Model', 'Modell', 'モデル'],
  prompt: ['Write your prompt', 'Schreibe deine Frage', 'プロンプトを入力'],
  attach: ['Add files', 'Dateien hinzufügen', 'ファイルを追加'],
  youSaid: ['You said:', 'Du hast gesagt:', 'あなたの発言:'],
  itSaid: ['The assistant said:', 'Der Assistent hat gesagt:', 'アシスタントの発言:'],
  thought: ['Thought for a few seconds', 'Einige Sekunden nachgedacht', '数秒間考えました'],
  copy: ['Copy', 'Kopieren', 'コピー'],
  retry: ['Retry', 'Wiederholen', '再試行'],
  previous: ['Previous', 'Zurück', '前へ'],
  next: ['Next', 'Weiter', '次へ'],
  newChat: ['New chat', 'Neuer Chat', '新しいチャット'],
  temporary: ['Temporary chat', 'Temporärer Chat', '一時的なチャット'],
  signIn: ['Sign in to continue', 'Zum Fortfahren anmelden', 'ログインして続行'],
};

export function label(key: keyof typeof LABELS): string {
  return LABELS[key][['en', 'de', 'ja'].indexOf(options.locale ?? 'en')];
}

export function redesigned(part: (typeof options.redesigned)[number]): boolean {
  return options.redesigned?.includes(part) ?? false;
}

/** A request of the page's own, marked so that the log can tell it from the extension's. */
export function ownFetch(path: string, init: RequestInit = {}): Promise<Response> {
  return fetch(path, { ...init, headers: { ...init.headers, 'x-replica-page': '1' } });
}
