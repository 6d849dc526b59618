export interface HostedSite {
  /** Also the name of its folder. */
  id: string;
  name: string;
  /** The first is where a new chat opens. */
  hosts: string[];
  /** Granted at installation. The others are asked for when the user turns them on. */
  builtIn?: boolean;
}

export const HOSTED_SITES: HostedSite[] = [
  { id: 'chatgpt', name: 'ChatGPT', hosts: ['chatgpt.com'], builtIn: true },
  { id: 'claude', name: 'Claude', hosts: ['claude.ai'], builtIn: true },
  { id: 'gemini', name: 'Gemini', hosts: ['gemini.google.com'], builtIn: true },
  { id: 'deepseek', name: 'DeepSeek', hosts: ['chat.deepseek.com'] },
  { id: 'grok', name: 'Grok', hosts: ['grok.com'] },
  { id: 'perplexity', name: 'Perplexity', hosts: ['www.perplexity.ai'] },
  { id: 'mistral', name: 'Mistral', hosts: ['chat.mistral.ai'] },
  { id: 'qwen', name: 'Qwen', hosts: ['chat.qwen.ai'] },
  { id: 'aistudio', name: 'AI Studio', hosts: ['aistudio.google.com'] },
  { id: 'kimi', name: 'Kimi', hosts: ['www.kimi.com', 'www.kimi.ai'] },
  { id: 'copilot', name: 'Copilot', hosts: ['copilot.com', 'copilot.cloud.microsoft', 'copilot.microsoft.com'] },
];

/** Apps that people host themselves, by folder name. They are recognized by their page, at any address. */
export const APPS: Record<string, string> = {
  llamacpp: 'llama.cpp',
  sillytavern: 'SillyTavern',
  openwebui: 'Open WebUI',
  librechat: 'LibreChat',
};

export function hostedSiteAt(url: URL): HostedSite | undefined {
  return HOSTED_SITES.find(({ hosts }) => hosts.some((host) => url.origin === `https://${host}`));
}

export function matchPatterns({ hosts }: HostedSite): string[] {
  return hosts.map((host) => `https://${host}/*`);
}

export const BUILT_IN_MATCHES: string[] = HOSTED_SITES.filter((site) => site.builtIn).flatMap(matchPatterns);

/** Without the port, which Firefox cannot match. Scripts check their own origin. */
export function hostPattern(origin: string): string {
  const { protocol, hostname } = new URL(origin);
  return `${protocol}//${hostname}/*`;
}
