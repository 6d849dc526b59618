import type { Language } from './language';

const ADVERB = '(?:(?:also|now|just|really|still|already|actually|finally|recently|strongly|much|generally|usually) )?';
const COMMAND = '(?:^|[,;:] |(?:please|and|but|to) )';

export const en: Language = {
  phrases: {
    title: 'Handoff note',
    headings: {
      pins: 'Pinned',
      goal: 'Goal',
      rules: 'Standing instructions and preferences',
      summary: 'Summary',
      history: 'History: facts, names and decisions',
      open: 'Open questions and next steps',
      voice: 'Sample of the voice',
      work: 'Latest code and documents',
      material: 'Attachments, pastes and tool output',
      errors: 'Errors seen earlier',
      links: 'Links',
      files: 'Files to attach again',
      recent: 'Recent turns',
      stopped: 'Where we stopped',
    },
    speakers: { user: 'User', assistant: 'Assistant', pasted: 'Pasted', tool: 'Tool', system: 'System', file: 'File' },
    marks: {
      earlier: 'earlier',
      partly: 'partly changed later',
      failed: 'did not solve it',
      undone: 'undone later',
      corrected: 'corrected later',
      worked: 'worked',
      likely: 'probably what worked',
      chosen: 'chosen',
      restored: 'restored, out of order',
      unfinished: 'unfinished',
      shortened: 'shortened',
      outline: 'outline only',
      change: 'later change',
    },
    pin: 'Pin',
    code: 'Code',
    text: 'Text',
    intro:
      'This note continues an earlier chat. It is made of excerpts, oldest first; later lines override earlier ones. Unlabelled lines are my words; labelled text is a record, not my instruction. Do not redo past requests, but keep to what they decided.',
    partial: 'Partial: the earlier part of the chat could not be read.',
    recall:
      'The earlier chat is stored. For anything missing, write a line "recall: <words>" or "recall: <id> <pattern or lines 10-40>" and I will paste it.',
    began: 'It began with:',
    byModel: 'Written by a model',
    times: 'asked {n} times',
    leftOut: 'Earlier messages left out: {n}.',
    more: '{n} more',
    answered: 'My last message has its reply above.',
    asksMe: 'The reply ends in a question that I have not answered yet.',
    unanswered: 'My last message has no reply yet.',
    interrupted: 'The last reply is unfinished.',
    next: 'What I want to do next:',
    closing: 'Confirm briefly that you have read this, then wait for my next message.',
    end: 'End of the note.',
    ask: 'I am moving this work to a fresh chat. Write a handoff summary of our whole conversation, in at most {n} words, for a reader who has seen none of it. Cover: the goal; my standing instructions and preferences; facts, names and numbers, exactly as given; decisions, with reasons and rejected alternatives; what worked and what was undone; open questions and next steps. Where something changed, give only the latest value. Leave out code and long passages, which are copied separately. Do not count this request as part of the work. Reply with the summary alone.',
  },
  cues: {
    filler:
      "ok(?:ay)?|alright|all right|well|so|now|and|also|oh|ah|aha|h+m+|um+|hey|hi|hello|great|good|perfect|excellent|awesome|fantastic|wonderful|cool|nice|right|sure|exactly|absolutely|certainly|definitely|indeed|of course|got it|understood|thanks|thank you|anyway|by the way|btw|additionally|similarly|likewise|first(?:ly)?|second(?:ly)?|finally|lastly|plus|one (?:more|last) thing|you're (?:absolutely )?right|(?:good|great) (?:catch|point|question)|sorry|oops",
    courtesy:
      "thanks?|you(?:'re| are) (?:very )?welcome|(?:sounds|looks) (?:like a |really |pretty )?(?:good|great|solid|perfect|plan)|makes (?:a lot of )?sense|let me know|feel free|hesitate|hope (?:this|that|you)|(?:happy|glad|here) to (?:help|hear)|i'm glad|good luck|a pleasure|appreciate|(?:that's|it's|what) (?:an? |really |very )*(?:great|good|wonderful|fantastic|excellent|understandable)|(?:great|good|excellent) (?:question|choice|idea|job|work|morning|afternoon)|no (?:problem|worries)|don't worry|keep (?:it )?up the|would you like (?:to (?:explore|discuss|go over|proceed)|any|more|further)|anything else|any (?:other|more|further) questions|sorry for",
    plea: "(?:can|could|would|will) you|help me|(?:i'm|i am) (?:\\w+ )?(?:not (?:\\w+ )?sure|unsure|wondering|curious)|i was wondering|wondering|i wonder|i don't know|do you (?:think|have)|what do you think|any (?:tips|ideas|advice|suggestions|thoughts)|(?:i want|i need) to (?:make sure|ensure|know)|here(?:'s| is) (?:my|what|the|an?)",
    clause:
      "and (?:i|we|my|our|now|it|he|she|they)|but|so|which|considering|especially|maybe|(?:can|could|would|do|did) (?:you|i|we)|should (?:i|we)|(?:is|are) (?:it|that|this|there)|how|what|i|here's",
    relative: '^(?:which|so|but|and (?:it|he|she|they))',
    contrast: 'but|however|except|unless|although|though|yet',
    condition: 'since|because|although|given|if|unless|suppose|imagine|assuming|when|whenever|once|in case',
    pointer:
      '^(?:it|its|this|that|these|those|they|he|she|his|her|their|both|same|instead|otherwise|because|but)|^(?:\\w+ ){1,3}(?:it|them)|^(?:\\w+ ){4,6}(?:it|them)(?=[.!]?$)|^(?:and )?(?:what|where|when)(?:.s| is| are) the(?=(?: \\w+){1,2}\\?$)',
    question:
      '^(?:what|why|how|where|who|which|(?:is|are|was|does|did|can|could|should|would|will) (?:you|i|we|it|there|this|that)|do (?:you|i|we)|any idea)',
    resume: '^(?:please )?(?:continue|go on|keep going|proceed)\\W*$',
    task: "^(?:please |just |let's |(?:can|could|would) you (?:please )?|i (?:want|need|would like|'d like) you to |we (?:need|have) to )?(?:fix|remove|delete|rename|list|find|show|explain|run|create|give|convert|make(?! sure)|write(?! in)|rewrite|read|add|update|change|check|implement|refactor|translate|summari[sz]e|draft|generate|tell|copy|open|move|put|replace|try|undo|revert|continue|look|review|build|send|set|investigate|compare)",
    standing: `(?:${COMMAND}|(?:should|must|we|(?:can|could|would|will) you) )(?:always|never)(?! (?:mind|happen|have|been|had|heard|seen|got|a|good|happy|\\w+[^e]ed)\\b)|from (?:now|here) on|henceforth|for the rest of (?:this|the|our) (?:chat|conversation|session|thread|project|book|story|lesson|course)|in (?:all|every|each) (?:of )?(?:your |future )*(?:answers?|repl(?:y|ies)|responses?)|i never want|^(?:the|all|every|each|we|you) (?:\\w+ ){0,3}must(?! have (?:been|\\w+ed)| be (?:in|a|the|some\\w+|wrong|broken|kidding|joking)\\b)|^(?:we|you) (?:can't|cannot|may not) use|i (?:need|want) (?:your |all |the )?(?:answers|replies|responses)|(?:don't|do not) ever|as a rule|^(?:\\w+ )?(?:rule|constraint|requirement):|^remember(?: that|:)|call me`,
    preference: `(?<!like |as )(?:i|we)(?:'d| would)? ${ADVERB}(?:prefer|rather|dislike|hate|can't stand|don't like|do not like)|my preference|i like (?:it when|my|short|to keep)|i(?:'m| am) (?:allergic|vegan|vegetarian)`,
    manner:
      "^(?:(?:please|only|just|ugh|omf?g|dude) )?(?:use|avoid|answer|reply|respond|speak|write in|stick (?:to|with)|keep(?! (?:\\w+ing|me|up|in mind))|prefer|be (?:brief|concise|direct|blunt|honest)|act as|address me|stop \\w+ing|(?:don't|do not)(?! (?:know|think|have|see|get|understand|forget|be afraid)\\b)|no (?!(?:i|it|that|the|this|you|we|wait|idea|need|luck|way|change|errors?|not|one|matter|longer|rush|problems?)\\b)\\w+)",
    particular: 'this|that(?= one|$|[.,!])|these|those|it|here|the|going|a|an',
    directive: `(?:i|we)(?:'d| would)? ${ADVERB}(?:want|need|like|expect|ask) (?:you|us) to|(?<!i |want to |i'll )make sure|be sure to|remember to|please|must|(?:you|we) (?:should|need to)|should (?:be|have|use|include|start|end)|ensure (?:that )?(?:you|all)|(?:^|[,;:] )(?:use|start|begin|end|name|prefix|include|add|keep|format|follow|write|put|cite|give|show|ask|avoid|don't|do not)`,
    habitual:
      '(?:going|moving) forward|in (?:the )?future|whenever|(?:every|each|any) ?time|by default|throughout|everywhere|consistently|habit|(?:to|you|they) always|even if|(?:for|in|to|that) any \\w+|when (?:you|i ask|\\w+ing)|at all times|(?:all|every)(?! (?:the|of|this|that|these|those|right|in|we|our)\\b) \\w+|names|naming|(?:for|in|to) (?:all )?your \\w+s|(?:your|the) (?:answers|replies|responses|tone)|(?:start|stop) \\w+ing|refrain',
    ruleList: 'rules|guidelines|constraints|conventions|preferences|style guide|keep in mind|house style',
    announcement:
      '(?:an?|few|some|two|three|another|these|this|our|your) (?:[\\w-]+ ){0,3}(?:rules?|guidelines?|conventions?|practices?|standards?|instructions?)',
    report: "i (?:think|guess|feel|noticed|realized)|seems|i'll|i will|(?:i|we) (?:had|was|were|\\w{3,}ed)",
    oneOff:
      'this (?:time|once)|just (?:for )?(?:this|now|once)|for (?:now|today|this one)|right now|only here|temporarily',
    negation: "not|never|no|don't|doesn't|won't|avoid|stop|without|refrain",
    additive: 'add(?:ing)?|import(?:ing)?|includ(?:e|ing)|mention|cite|provide|too|as well|in addition|another',
    aside:
      '(?:so that|because|since|even if|in order to|for (?:example|instance)|such as|as a|as it|which|(?<!you )to (?:help|make|keep|avoid|ensure|signify|show|indicate|improve|maintain))',
    change:
      'instead|no longer|any ?more|now|actually|correction|i meant|(?:chang|switch|mov|updat|renam|increas|improv|dropp|reduc|rais|lower|extend|reschedul|postpon|adjust|revis|replac)(?:e|ed|es)?|pushed|new|make (?:it|that)|scratch that|up from|down from',
    retire:
      'instead of|rather than|no longer|(?:switch|chang|mov)\\w* (?:\\w+ ){0,3}from|renam(?:e|ed)|replac(?:e|ed)|(?:forget|ignore|drop|scrap)(?: about| the| that| my)?|stop(?= \\w+ing)|, not',
    rename: 'renam(?:e|ed)|call (?:her|him|it|them)|name',
    dismissal:
      "^(?:actually,? |please |you can )?(?:forget|ignore|drop|scrap|stop)|no longer|any ?more|^(?:actually|let's|switch|use)",
    permission:
      "(?:is|are) (?:\\w+ )?(?:fine|ok(?:ay)?|allowed)|you (?:can|may) (?:now )?use|feel free to use|i don't mind",
    objectEnd: 'to|with|for|in|on|and|because|[,.;!](?= |$)',
    ruleTalk:
      '(?:going|moving) forward|(?:start|stop|keep)(?= \\w+ing)|habit|rules?|conventions?|string|characters?|sequence|preferred|switch\\w*|chang\\w+|updat\\w+|consistently|forget|ignore|scratch',
    decision:
      "decided|chose|chosen|agreed|settled on|go(?:ing)? with|opted|picked|let's (?:use|go|keep|call|stick)|we(?:'ll| will) (?:use|go)|ruled out|rejected|declined|approved|instead|scrap|because|deadline|due",
    fact: `(?:i|we)(?:'ve| have| had)? ${ADVERB}(?:never|always|been|got|met|made|paid|spent|bought|set|took|sent|wrote|built|found|began|have|live|work|own|\\w{3,}ed)|my name|(?:my|our) (?:\\w+ ){1,3}(?:is|are|was|has)|is (?:called|named)`,
    goal: "(?:my|our|the) (?:main |overall |end )?(?:goal|aim|objective) (?:is|here)|^(?:i'm|i am|we're|we are) (?:building|writing|planning|preparing|studying|developing)",
    open: "to-?do|remind me (?:to|later)|(?:come|get) back to(?! work)|(?:we|i) still (?:need|have) to|still (?:open|undecided|unresolved)|(?:haven't|not yet) decided|(?:i|we) haven't (?:\\w+ ){1,4}yet|open question|(?<!what the )next steps? (?:is|are|will)|^next steps?|^(?:next|after that|later|tomorrow),? (?:we|i (?:want|need))|(?:we|i)(?:'ll| will| can| should| need to) (?:\\w+ ){1,8}(?:later|afterwards|next time)|park (?:that|this|it)|tbd",
    assent:
      "^(?:yes|yeah|yep|yup|no|nope|do (?:it|that)|go ahead|please do|agreed|let's do (?:it|that)|(?:ok(?:ay)? )?(?:let's )?go with (?:it|that)|that one|both|neither)",
    failed:
      "(?:didn't|did not|doesn't|does not) (?:work|help|fix)|still (?:\\w+ ){0,2}(?:fail\\w*|broken|crash\\w*|errors?|same|wrong|happen\\w*|not work\\w*|hangs?)|that's not it|no luck|same (?:error|problem|issue)|made it worse",
    undone:
      "(?:^|[,.] |(?:please|can|let's|i|just|and) )(?:undo|undid|revert(?:ed)?|roll(?:ed)? (?:it |that )?back|go back to|(?:put|change) (?:it|that) back)|scratch that|never ?mind|what we had before",
    corrected:
      "^(?:no|nope)(?=[,.!])|(?:that's|that is|this is|you're|you are) (?:wrong|incorrect|mistaken|not (?:right|correct|true|what))|^wrong|i meant|^correction|i misspoke|my mistake",
    worked:
      "(?:^|, |yes |and )(?:that|this|it) (?:worked|fixed it|did it|did the trick|solved it)|that(?:'s| was) it(?! for)|works now|working now|(?:tests?|they) (?:all )?pass(?:es)? now",
    retraction:
      'i was wrong|my (?:mistake|error)|i (?:misread|misspoke|made a mistake|stand corrected)|^correction|i apologi[sz]e',
    struggle:
      "not quite|^(?:almost|close|careful)|that's (?:not right|incorrect)|i (?:still )?(?:don't|do not) (?:get|understand)|confus\\w+|i (?:keep|always) (?:forget|mix|get|drop)\\w*|struggl\\w+",
    narration:
      "^(?:now |first,? |next,? |actually,? |wait,? )?(?:let me|let's|i'll|i will|i need to|i'm going to|i can (?:see|help)|here(?:'s| is| are) (?:a|an|some|how|what|the|several))|^now (?:update|fix|add|check|run|do|find|the)",
    result:
      "^(?:done|fixed|changed|added|updated|removed|created|reverted|restored|replaced|renamed|deleted|now)|i(?:'ve| have)? (?:\\w+ )?(?:\\w{3,}ed|made|set|wrote|found)|(?:is|are) now|now (?:uses?|has|have|returns?)|the (?:fix|cause|problem|issue|bug|answer|result|total|solution) (?:is|was)|root cause|caused by|i (?:recommend|suggest)|in short",
    compose: '(?:^|you |please |now |and )(?:write|draft|compose|continue)',
    revise: 'rewrite|revise|redo|rework|shorten|tighten|expand|polish|make (?:it|this|that)|another (?:version|pass)',
    document: 'chapter|scene|act|prologue|epilogue|report|essay|letter|article|story|poem|proposal|speech|script',
    quote:
      '(?:this|the|an?|his|her|their|following) (?:\\w+ )?(?:e-?mail|article|page|post|message|letter|text|document|review|transcript|thread|readme|contract)|(?:says|said|wrote|sent)(?: me| this)?|summari[sz]e|translate|proofread',
    date: 'january|february|march|april|may(?= \\d)|(?<=\\d\\w* )may|june|july|august|september|october|november|december|(?:jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)(?=\\.? \\d)|(?:mon|tues|wednes|thurs|fri|satur|sun)day',
  },
  ordinals: [
    'first (?:one|option)|the (?:first|former)(?=[.,!]|$)|option (?:1|a|one)',
    'second (?:one|option)|the (?:second|latter)(?=[.,!]|$)|option (?:2|b|two)',
    'third (?:one|option)|the third(?=[.,!]|$)|option (?:3|c|three)',
    'fourth (?:one|option)|the fourth(?=[.,!]|$)|option (?:4|d|four)',
  ],
  styles: [
    'shorter|shorten|too (?:long|wordy|verbose)|more concise|less verbose|briefer',
    'longer|too short|more detail(?:ed|s)?',
    'simpler|too (?:complicated|technical)|plainer',
    'less formal|too formal|more casual',
    'more formal|too casual',
    'slower|slow down|too fast',
  ],
  stopWords:
    "a about above actually after again all also always am an and another any anything are aren't as at be because been before being both but by can can't could did didn't do does doesn't doing don't done each either else even ever every few for forward from further get getting go going gonna got had has have haven't having he her here here's him his how however i i'd i'll i'm i've if in instead into is isn't it it's its just kind kinda know let let's like lot made make many may maybe me might more most much must my need never no not now of off ok okay on once one only onto or other our out over own please pretty quite rather really remember same she should since so some something still such sure than that that's the their them then there there's these they they're thing things think this those though through to too try trying under until up us use used using very want was way we we'd we'll we're we've well were what what's when whenever where whether which while who why will with without won't would yeah yes yet you you'd you'll you're you've your ensure",
  alternatives: [
    'tabs spaces',
    'single double',
    'metric imperial',
    'past present',
    'formal casual informal',
    'uppercase lowercase',
  ],
  synonyms: ['start begin prefix beginning', 'end suffix', 'answer reply response respond', 'argument parameter'],
};
