import type { Message } from './model';

/** The path from the root to `leaf`. A parent that is missing, or met twice, ends the walk. */
export function activeBranch(tree: readonly Message[], leaf: string | undefined): Message[] {
  const unvisited = new Map(tree.map((message) => [message.id, message]));
  const branch: Message[] = [];
  let message = leaf === undefined ? undefined : unvisited.get(leaf);
  while (message) {
    branch.push(message);
    unvisited.delete(message.id);
    message = message.parent === null ? undefined : unvisited.get(message.parent);
  }
  return branch.reverse();
}

/** Gives a flat list its parent links. */
export function linkInOrder(messages: readonly Omit<Message, 'parent'>[]): Message[] {
  return messages.map((message, index) => ({ ...message, parent: messages[index - 1]?.id ?? null }));
}
