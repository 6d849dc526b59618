/** A path that no server sees: the page answers it from its own controls. */
export const CONTROLS = '/controls';

/** The address is the same in every chat, so a chat goes by its character's file and its own. */
export function chatIdOf(avatar: string, file: string): string {
  return `${avatar}/${file}`;
}

export function filesOf(chatId: string): { avatar_url: string; file_name: string } {
  const slash = chatId.indexOf('/');
  return { avatar_url: chatId.slice(0, slash), file_name: chatId.slice(slash + 1) };
}
