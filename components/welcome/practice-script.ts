import { t } from '../../lib/i18n';

export interface Line {
  speaker: 'user' | 'assistant';
  text: string;
}

/** The bulk that fills the practice window, as a long answer would. */
function heights(): string {
  const points = Array.from({ length: 320 }, (_, km) => `${km} km: ${Math.round(312 - km * 0.45)} m`);
  return `${t('It is downhill all the way. These are the approximate heights along the river:')}\n\n${points.join(', ')}`;
}

/** A short planning chat with a rule, a decision and a changed figure: the kinds of thing that a note has to keep. */
export function practiceChat(): Line[] {
  const exchanges: [string, string][] = [
    [
      t('I want to plan a week of cycling along the Danube in June. From now on, always give distances in kilometres.'),
      t(
        'The classic stretch runs from Passau to Vienna. It is about 320 km, almost all flat and free of cars, and six days of riding leave you one day to rest. June is a good month for it: the days are long, the ferries all run, and the summer crowds have not yet arrived.',
      ),
    ],
    [t('How hilly is it?'), heights()],
    [
      t('Our budget is 900 euros each. Should we camp or stay in guesthouses?'),
      t(
        'Guesthouses cost about 55 euros a night with breakfast, and campsites about 15. Camping saves money, but you would carry a tent, mats and a stove all week, and June brings thunderstorms in the evening. Many guesthouses on the route also have a locked shed for bicycles and a room for drying clothes.',
      ),
    ],
    [
      t(
        'We decided on guesthouses, because we do not want to carry a tent. Actually, the budget is now 1,100 euros each.',
      ),
      t(
        'That leaves a comfortable margin. Six nights come to about 330 euros, a rented touring bicycle to about 110 for the week, and the train back from Vienna to about 45. The rest covers meals, ferries and a few museums, with something in reserve for a repair or a rainy day on the train.',
      ),
    ],
    [
      t('I prefer short days, never more than 70 km. Where should we stop?'),
      t(
        'Stop in Schlögen, Linz, Grein, Melk and Traismauer, then ride on to Vienna. No day is longer than 65 km. Keep to the north bank through the Wachau for the vineyards and villages, and cross over at Melk if you want to see the abbey, which opens at nine and takes about two hours.',
      ),
    ],
    [t('Good. Where should we take the rest day?'), t('In Melk, at the start of the Wachau. Book two nights there.')],
    [t('Next we need a packing list.'), t('Will you carry your own bags, or have them sent ahead each day?')],
  ];
  return exchanges.flatMap(([asked, answered]): Line[] => [
    { speaker: 'user', text: asked },
    { speaker: 'assistant', text: answered },
  ]);
}

/** There is no model behind the practice chat, and its one reply says so. */
export function practiceReply(): string {
  return t(
    'This is a practice chat, so no model is reading it. On a real site the reply would appear here, and the ring would fill as it grows. Press the ring when you are ready to move to a fresh chat.',
  );
}
