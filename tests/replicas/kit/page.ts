import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import type { Site } from './site';
import type { Boot } from './types';

const bundles = new Map<string, Promise<string>>();

async function bundle(id: string): Promise<string> {
  const entryPoints = [join(import.meta.dirname, '..', id, 'client.ts')];
  const { outputFiles } = await build({ entryPoints, bundle: true, write: false, minify: true, tsconfigRaw: {} });
  return outputFiles[0].text;
}

export async function asset(id: string, path: string): Promise<Response> {
  if (path.endsWith('.css')) {
    const css = readFileSync(join(import.meta.dirname, 'client/page.css'));
    return new Response(css, { headers: { 'content-type': 'text/css' } });
  }
  if (!bundles.has(id)) bundles.set(id, bundle(id));
  return new Response(await bundles.get(id), { headers: { 'content-type': 'text/javascript; charset=utf-8' } });
}

export function page(site: Site, url: URL): Response {
  const { replica, options } = site;
  const nonce = randomUUID();
  const listed = [...site.chats.values()].filter((chat) => !chat.route.temporary);
  const chats = listed.map(({ title, route }) => ({ title, route }));
  const boot: Boot = { name: replica.name, options, models: replica.models, chats };
  const policy = [
    "default-src 'self'",
    `script-src 'nonce-${nonce}'`,
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data:",
    ...(options.trustedTypes ? ["require-trusted-types-for 'script'"] : []),
  ];
  const headers = new Headers({
    'content-type': 'text/html; charset=utf-8',
    'content-security-policy': policy.join('; '),
  });
  for (const cookie of replica.cookies?.(site) ?? []) {
    headers.append('set-cookie', `${cookie}; Path=/; Secure${options.signedOut ? '; Max-Age=0' : ''}`);
  }
  const html = `<!doctype html>
<html lang="${options.locale ?? 'en'}">
<head>
<meta name="viewport" content="width=device-width">
<title>${replica.name}</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="/__replica/page.css">
<script nonce="${nonce}">${replica.inlineScript?.(site, url) ?? ''}</script>
<script type="application/json" id="replica-boot">${JSON.stringify(boot).replaceAll('<', '\\u003c')}</script>
<script nonce="${nonce}" src="/__replica/client.js" defer></script>
</head>
<body></body>
</html>`;
  return new Response(html, { headers });
}
