/** The words that give an overloaded chat away, as lower-case patterns. Every language is tried on every chat. */
export interface Cues {
  /** The user reminds the model of something. `^` is the start of a sentence. */
  reminder: string[];
  /** A sentence of the user's that sets a rule. */
  rule: string[];
  /** A question that asks for a fact or a choice, unlike an offer of more help. */
  question: string[];
  /** The model says that it no longer has something. */
  lost: string[];
}

export const CUES: Record<string, Cues> = {
  en: {
    reminder: [
      "i(?:'ve| have)? (?:already|just) (?:told you|asked you|gave you|given you|said (?:that|this|so|to|not))",
      'i told you',
      '(?:as|like) i (?:already )?said (?:before|earlier)',
      "(?:^(?:no|but|wait|remember|again)[,!]? (?:but )?|i thought )we(?:'d| had)? (?:agreed|decided|settled|said)",
      "^we(?:'ve| have| had)? (?:already )?agreed (?:not to|to use|that you|you|on using)",
      "we(?:'ve| have)? already (?:agreed|decided|settled|established|been over|went over)",
      "you(?:'ve| have)? (?:forgot|forgotten|keep (?:forgetting|ignoring))",
      'how many times (?:do|must) i',
    ],
    rule: [
      "^(?:please |and |also,? )?(?:always|never|(?:don't|do not)(?! hesitate| worry| be afraid| forget to ask)|stop|only use|make sure|remember to)",
      'from now on',
    ],
    question: [
      '^(?:which|what(?! (?:do you think|are your thoughts|else|would you like|about))|where|when|who|how (?:many|much))',
      '(?:tell me|confirm|clarify) (?:which|what|where)',
    ],
    lost: [
      '(?:could|can) you remind me',
      '(?:could|can) you (?:please )?(?:paste|share|send|upload) [^.?]{0,40} again',
      'i (?:no longer have|can no longer see) (?:access to )?(?:the|your|that|our)',
    ],
  },
  de: {
    reminder: [
      'ich habe? (?:dir |es |das )*(?:doch |schon |bereits )+(?:gesagt|geschrieben)',
      'wir (?:hatten|haben) (?:uns )?(?:doch |schon |bereits )+[^.]{0,30}(?:vereinbart|geeinigt|festgelegt|besprochen)',
      'du hast [^.]{0,30}vergessen',
    ],
    rule: ['^(?:bitte )?(?:verwende|benutze|schreibe?|antworte) [^.]{0,30}(?:immer|nie|niemals|nur|keine)', 'ab jetzt'],
    question: ['^(?:welche[mnrs]?|wo|wann|wie viele?)'],
    lost: ['(?:kannst du|können sie) [^.?]{0,40}(?:noch einmal|erneut) (?:senden|schicken|einfügen|teilen)'],
  },
  es: {
    reminder: ['ya te (?:lo )?(?:dije|he dicho)', '(?:habíamos|ya) (?:acordado|acordamos|quedado en)', 'has olvidado'],
    rule: ['^(?:por favor,? )?(?:siempre|nunca|no uses|usa siempre|deja de)', 'a partir de ahora'],
    question: ['¿(?:qué|cuál|dónde|cuándo|cuánt[oa]s?)'],
    lost: ['(?:puedes|podrías) recordarme', 'ya no tengo acceso'],
  },
  fr: {
    reminder: [
      "je (?:te|vous) l'ai déjà dit",
      "je (?:t'|vous )ai déjà dit",
      '(?:avait|avions) convenu',
      'tu as oublié',
    ],
    rule: ['^(?:utilise|écris|réponds)z? toujours', "^n(?:e |')\\S+ (?:jamais|pas|plus)", 'désormais'],
    question: ['^(?:quel(?:le)?s?|où|quand|combien)'],
    lost: ['(?:peux-tu|pouvez-vous) me rappeler', "je n'ai plus accès"],
  },
  pt: {
    reminder: ['já (?:te|lhe) (?:disse|falei)', '(?:já combinamos|tínhamos combinado)', 'você (?:se )?esqueceu'],
    rule: ['^(?:por favor,? )?(?:sempre|nunca|não use|use sempre|pare de)', 'a partir de agora'],
    question: ['^(?:qual|quais|onde|quant[oa]s?)'],
    lost: ['(?:pode|poderia) me lembrar', 'não tenho mais acesso'],
  },
  ru: {
    reminder: ['я (?:же|уже) (?:тебе |вам )?(?:говорила?|сказала?|писала?)', 'мы (?:же|уже) договорились', 'ты забыл'],
    rule: ['^(?:пожалуйста,? )?(?:всегда|никогда|не используй|перестань)'],
    question: ['^(?:какой|какая|какую|какие|где|когда|сколько)'],
    lost: ['напомни(?:те)?,? пожалуйста', 'у меня больше нет доступа'],
  },
  zh: {
    reminder: [
      '我(?:已经|之前|刚才|不是)(?:跟你|和你)?(?:说过|告诉过你)',
      '我们(?:不是|之前|已经)(?:说好|约定)',
      '你(?:又|怎么)忘',
    ],
    rule: ['^请?(?:始终|总是|永远|不要|别再)', '从现在(?:开始|起)'],
    question: ['哪一?[个种些]'],
    lost: ['(?:能|可以|请)(?:再|重新)(?:发|粘贴|上传)', '无法(?:看到|访问)之前'],
  },
  ja: {
    reminder: [
      '(?:さっき|前に|すでに|何度)も?(?:言い|言っ|伝え)',
      '決め(?:た|ました)(?:よね|はず)',
      '忘れて(?:い)?ますよ',
    ],
    rule: ['^(?:必ず|常に|今後は)', 'ないでください'],
    question: ['どの|どれ|どちら'],
    lost: ['もう一度(?:貼り付け|共有し|送っ)て'],
  },
  ko: {
    reminder: ['말했잖아', '기로 했잖아', '(?:이미|아까) 말(?:했|씀드렸)'],
    rule: ['^(?:항상|절대|앞으로는?)', '지 마세요'],
    question: ['어떤|어느'],
    lost: ['다시 (?:붙여|보내|공유해) ?주'],
  },
};
