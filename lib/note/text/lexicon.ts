import type { Language } from '../languages/language';

/** A word of one chat, in all its forms. */
export interface Term {
  key: string;
  /** As it was first written. */
  spelling: string;
  /** `literal` is code, a path, a link or a quoted word. */
  kind: 'word' | 'number' | 'literal' | 'pair';
  /** How many messages hold it. */
  spread: number;
  /** How often it stood inside a sentence with a capital, less how often it stood without one. */
  capitals: number;
  lastMessage: number;
}

const LETTER = '[\\w\\u00c0-\\u0963\\u0966-\\u0dff\\u0f00-\\u1fff\\uac00-\\ud7af]';
const UNSPACED = '[\\u0e00-\\u0eff\\u3040-\\u30ff\\u3400-\\u9fff]';
const TOKEN = new RegExp(
  [
    '`[^`\\n]{1,80}`',
    `(?<!${LETTER})['"“‘「][^\\s'"”’」]{1,40}['"”’」](?!${LETTER})`,
    'https?://[^\\s)>\\]]{1,300}',
    `(${UNSPACED}+)`,
    `[#$€£¥@]?${LETTER}+(?:(?:[./'’-]|(?<=\\d)[,:](?=\\d))${LETTER}+){0,12}%?`,
  ].join('|'),
  'g',
);

function stem(word: string): string {
  const bare = word.replace(/'s$/, '');
  return bare.length > 3 ? bare.replace(/(?<=...)(?:ing|ed|es|e|(?<!s)s)$/, '') : bare;
}

function kindOf(token: string): Term['kind'] {
  if (/^(?:\W{0,2}|v)\d[^\s_]*$|^\W?#[\da-f]{3,8}\W?$/i.test(token)) return 'number';
  return /^[`'"“‘「@]|[_\d]|\w\.\w\w|\w\/.*[./]|^[a-z]+[A-Z]/.test(token) ? 'literal' : 'word';
}

/** Learns a chat's vocabulary as it reads, so that a term's weight is known only once all of it is read. */
export class Lexicon {
  private readonly terms = new Map<string, Term>();
  private readonly spellings = new Map<string, Term | null>();
  private readonly stopWords: Set<string>;
  private readonly synonyms = new Map<string, string>();
  private readonly alternatives: string[][];
  private readonly capitalizesNouns: boolean;
  /** By spread. */
  private rarities: number[] = [];
  private messages = 0;
  private byUser = false;

  constructor(languages: Language[]) {
    this.stopWords = new Set(languages.flatMap((language) => language.stopWords.split(' ')));
    this.alternatives = languages.flatMap(({ alternatives = [] }) =>
      alternatives.map((group) => group.split(' ').map(stem)),
    );
    this.capitalizesNouns = languages[0]?.capitalizesNouns ?? false;
    for (const group of languages.flatMap((language) => language.synonyms ?? [])) {
      const stems = group.split(' ').map(stem);
      for (const word of stems) this.synonyms.set(word, stems[0] ?? word);
    }
  }

  nextMessage(byUser: boolean): void {
    this.messages++;
    this.rarities = [];
    this.byUser = byUser;
  }

  /** The sentence's terms, in order, counted as part of the current message. */
  learn(sentence: string): Term[] {
    const terms = this.scan(sentence, true);
    for (const term of terms) {
      if (term.lastMessage === this.messages) continue;
      term.lastMessage = this.messages;
      term.spread++;
    }
    return terms;
  }

  read(text: string): Term[] {
    return this.scan(text, false);
  }

  /** From near 0, for a term in every message, to 1. */
  rarity({ spread }: Term): number {
    this.rarities[spread] ??= Math.log((this.messages + 8) / Math.max(1, spread)) / Math.log(this.messages + 8);
    return this.rarities[spread];
  }

  /** Whether the two are alternatives, like tabs and spaces. */
  excludes(a: Term, b: Term): boolean {
    return a !== b && this.alternatives.some((group) => group.includes(a.key) && group.includes(b.key));
  }

  isName(term: Term): boolean {
    return term.kind === 'word' && term.capitals > 0 && !this.capitalizesNouns;
  }

  /** A number, a literal or a name: what a sentence can give as the value of its subject. */
  isValue(term: Term): boolean {
    return term.kind === 'number' || term.kind === 'literal' || this.isName(term);
  }

  private scan(text: string, learning: boolean): Term[] {
    const found = new Set<Term>();
    TOKEN.lastIndex = 0;
    for (let match = TOKEN.exec(text); match; match = TOKEN.exec(text)) {
      const [token, unspaced] = match;
      if (unspaced) {
        for (const pair of this.pairs(unspaced)) found.add(this.intern(pair, 'pair'));
        continue;
      }
      const term = this.lookUp(token);
      if (!term) continue;
      found.add(term);
      if (!learning || term.kind !== 'word') continue;
      const first = token.charAt(0);
      // The assistant capitalizes headings, so its capitals prove less.
      if (first === first.toLowerCase()) term.capitals--;
      else if (match.index > 1 && !':.;'.includes(text.charAt(match.index - 2))) term.capitals += this.byUser ? 3 : 1;
    }
    return [...found];
  }

  /** Text without spaces is indexed by each two neighbouring characters. */
  private pairs(run: string): string[] {
    const pairs: string[] = [];
    for (let index = 1; index < run.length; index++) {
      if (this.stopWords.has(run.charAt(index - 1)) || this.stopWords.has(run.charAt(index))) continue;
      pairs.push(run.slice(index - 1, index + 1));
    }
    return pairs;
  }

  private lookUp(token: string): Term | null {
    let term = this.spellings.get(token);
    if (term !== undefined) return term;
    const kind = kindOf(token);
    const word = token.toLowerCase().replaceAll('’', "'");
    if (kind !== 'word')
      term = this.intern(word.replace(/^[`'"“‘「]|[.,]?[`'"”」]$|(?<=^\d+)(?:st|nd|rd|th)$/g, ''), kind);
    else if (this.stopWords.has(word) || word.length < 2) term = null;
    else term = this.intern(this.synonyms.get(stem(word)) ?? stem(word), kind);
    if (term) term.spelling ||= token;
    this.spellings.set(token, term);
    return term;
  }

  private intern(key: string, kind: Term['kind']): Term {
    // A quoted word is a value, which the same word in running text is not.
    const id = kind === 'literal' ? `\`${key}` : key;
    let term = this.terms.get(id);
    if (!term) {
      term = { key, spelling: '', kind, spread: 0, capitals: 0, lastMessage: 0 };
      this.terms.set(id, term);
    }
    return term;
  }
}
