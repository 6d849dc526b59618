import type { Place } from '../page-contract';

const PATH = /^(?:\/g\/(g-p-[\da-f]{32}|g-[^/-]+)[^/]*)?(?:\/c\/([^/]+)|\/project)?\/?$/;
const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;

export function locate({ pathname, searchParams }: URL): Place | undefined {
  const match = PATH.exec(pathname);
  if (!match) return undefined;
  const [, project, chatId] = match;
  return {
    chatId,
    project,
    provisional: chatId !== undefined && !UUID.test(chatId),
    temporary: searchParams.get('temporary-chat') === 'true',
  };
}
