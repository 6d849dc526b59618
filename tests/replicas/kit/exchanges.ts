/** Groups messages so that each question stands with the answers that follow it. */
export function exchanges<T extends { role: string }>(messages: T[]): T[][] {
  const groups: T[][] = [];
  for (const message of messages) {
    if (message.role === 'user' || groups.length === 0) groups.push([]);
    groups.at(-1).push(message);
  }
  return groups;
}
