// The lines of `train --splits`, by language. They follow the conventions of each language's first treebank.
import { wordsOf } from './abbreviations.mjs';

const english = () =>
  [
    'gonna = gon na',
    'dunno = du n no',
    'alot = a lot',
    'wanna = wan na',
    'gotta = got ta',
    'outta = out ta',
    "*'ll = * 'll",
    "*'ve = * 've",
  ].concat(
    wordsOf('ai ca wo do does did is are was were has have had could would should')
      .map((verb) => `${verb}nt = ${verb} nt`)
      .filter((line) => !/^(ca|wo)nt/.test(line)),
  );

/** Each clitic after a verb, and inside a future or a conditional, where -lo takes the stem's r with it. */
function portugueseClitics() {
  const pronouns = wordsOf('me te se lhe lhes nos vos');
  const objects = (start) => wordsOf('o a os as').map((ending) => start + ending);
  const fused = ['m', 't', 'lh'].flatMap(objects);
  const tenses = wordsOf('ei ás á emos eis ão ia ias íamos íeis iam');
  const stems = Object.entries({ á: 'ar', ê: 'er', í: 'ir', i: 'ir', ô: 'or' });
  return [
    ...new Set(
      [...pronouns, ...fused, ...['', 'l', 'n'].flatMap(objects)].map((clitic) => `*-${clitic} = * ${clitic}`),
    ),
    ...wordsOf('me te lhe lhes nos vos').map((clitic) => `*-se-${clitic} = * se ${clitic}`),
    ...objects('l').flatMap((clitic) => [`*-no-${clitic} = * no ${clitic}`, `*-vo-${clitic} = * vo ${clitic}`]),
    ...tenses.flatMap((tense) => [
      ...[...pronouns, ...fused].map((clitic) => `*r-${clitic}-${tense} = *r${tense} ${clitic}`),
      ...objects('l').flatMap((clitic) =>
        stems.map(([cut, whole]) => `*${cut}-${clitic}-${tense} = *${whole}${tense} ${clitic}`),
      ),
    ]),
  ];
}

/** Those that the treebank has seldom or never. It decides the others, some of which are also words, like `deste`. */
function portugueseContractions() {
  const distant = wordsOf('aquele aquela aqueles aquelas aquilo');
  const common = [
    ...distant,
    ...wordsOf('isto isso essa essas esses um uma uns umas outro outra outros outras algum alguma alguns algumas'),
  ];
  return [
    ...distant.map((word) => `à${word.slice(1)} = a ${word}`),
    ...[...common, 'eles'].map((word) => `n${word} = em ${word}`),
    ...[...common.filter((word) => word !== 'esses'), 'aqui', 'ali'].map((word) => `d${word} = de ${word}`),
  ];
}

/** Pronouns after a verb. `verbs` has each ending as it is written there, and as a word. */
const enclitics = (verbs, clitics) =>
  Object.entries(verbs).flatMap(([written, ending]) =>
    clitics.map((words) => `*${written}${words.replace(' ', '')} = *${ending} ${words}`),
  );
const whole = (text) => wordsOf(text).map((word) => `${word} = ${word}`);
const pairs = (firsts, seconds) => wordsOf(firsts).flatMap((a) => wordsOf(seconds).map((b) => `${a} ${b}`));
const fused = (text) => text.split(',').map((line) => line.trim().replace(' ', ' = '));

function spanish() {
  const single = wordsOf('me te se nos lo la los las le les');
  const double = [...pairs('me te se nos', 'lo la los las'), ...pairs('se', 'me te nos le les')];
  const gerunds = { ándo: 'ando', iéndo: 'iendo', yéndo: 'yendo' };
  return [
    ...whole(`parte aparte comparte reparte imparte departe descarte baluarte estandarte contraparte marte duarte bonaparte
      muerte fuerte suerte inerte vierte advierte convierte invierte divierte revierte despierte acierte duerme enferme inerme
      firme afirme confirme arme alarme desarme gendarme externos internos modernos eternos tiernos gobiernos inviernos
      infiernos cuadernos cuernos yernos paternos maternos alternos subalternos carlos carlo carla charles charla charlas
      charlo perla perlas merlo mirlo mirlos montecarlo disperse converse universe reverse`),
    ...enclitics({ ar: 'ar', er: 'er', ir: 'ir', ír: 'ír', ...gerunds }, single),
    ...enclitics({ ár: 'ar', ér: 'er', ír: 'ir', ...gerunds }, double),
    ...wordsOf('me te se nos').map((clitic) => `ir${clitic} = ir ${clitic}`),
    ...pairs('me nos se', 'lo la los las').flatMap((words) =>
      Object.entries({ dá: 'da', dí: 'di' }).map(([cut, verb]) => `${cut}${words.replace(' ', '')} = ${verb} ${words}`),
    ),
    ...fused(`dame da me, dime di me, dile di le, dilo di lo, dinos di nos, danos da nos, hazlo haz lo, hazme haz me, ponte pon te,
      ponlo pon lo, déjame deja me, déjalo deja lo, déjeme deje me, dígame diga me, ayúdame ayuda me, llámame llama me,
      mírame mira me, escúchame escucha me, cuéntame cuenta me, perdóname perdona me, créeme cree me, siéntate sienta te,
      cállate calla te, quédate queda te, levántate levanta te, fíjate fija te, asegúrate asegura te, cuídate cuida te`),
  ];
}

function italian() {
  const articles = { '': 'il', lo: 'lo', la: 'la', le: 'le', "l'": "l'" };
  const prepositions = Object.entries({ de: 'di', a: 'a', da: 'da', ne: 'in', su: 'su' }).flatMap(([start, word]) => [
    ...Object.entries(articles).map(([end, article]) => `${start}l${end} = ${word} ${article}`),
    `${start}gli = ${word} gli`,
  ]);
  const clitics = [...wordsOf('mi ti si ci vi lo la li le gli ne'), ...pairs('me te se ce ve glie', 'lo la li le ne')];
  const verbs = { ar: 'ar', er: 'er', ir: 'ir', ando: 'ando', endo: 'endo' };
  const others = `parti parlo parla parli parmi parvi carlo carla carne marti perle perla persi apersi versi diversi certi
    aperti esperti offerti sofferti coperti scoperti fermi firmi affermi confermi sarti scarsi sparsi apparsi comparsi
    scomparsi emersi immersi servi cervi nervi osservi conservi riservi interne esterne moderne eterne riparti comparti reparti
    concerne pendolo merci commerci deserti incerti inserti inerti concerti schermi allarmi armi germi vermi marmi risparmi
    infermi dispersi avversi universi perversi caverne taverne lanterne cisterne alterne materne paterne odierne smirne
    arrivederci merlo merli tarlo quarti scarti spirti mirti riversi attraversi`;
  return [
    ...prepositions,
    ...fused(`nei in i, sui su i, col con il, coi con i, dimmi di mi, dammi da mi, fammi fa mi, fallo fa lo, eccolo ecco lo,
      eccola ecco la, eccomi ecco mi, eccoci ecco ci, lasciami lascia mi, scusami scusa mi, aiutami aiuta mi`),
    ...enclitics(verbs, clitics),
    ...enclitics({ dur: 'dur', por: 'por' }, wordsOf('si lo la li le ne')),
    ...enclitics({ ate: 'ate', ete: 'ete', ite: 'ite', iamo: 'iamo' }, wordsOf('mi ci vi lo li')),
    ...whole(others),
  ];
}

const german = () =>
  fused(`im in dem, ins in das, ans an das, zum zu dem, zur zu der, vom von dem, beim bei dem, aufs auf das, fürs für das,
    ums um das, durchs durch das, übers über das, überm über dem, unterm unter dem, vorm vor dem, hinterm hinter dem`);

/** Pronouns after a verb keep their hyphen. The rules catch those that the network leaves on. */
const french = () => [
  ...[
    ...wordsOf('-t-il -t-elle -t-on -il -ils -elle -elles -on -je -tu -nous -vous -moi -toi -lui -le -la -les -y -en'),
    ...pairs('-le -la -les', '-moi -nous -lui'),
  ].map((words) => `*${words.replace(' ', '')} = * ${words}`),
  ...whole('rendez-vous chez-moi chez-toi chez-nous'),
  ...fused(
    'auquel à lequel, auxquels à lesquels, auxquelles à lesquelles, duquel de lequel, desquels de lesquels, desquelles de lesquelles',
  ),
];

/** "My" and "your", of which treebanks of news have few. */
const indonesian = () => [
  ...enclitics({ '': '' }, ['ku', 'mu']),
  ...whole(`aku daku buku suku laku berlaku pelaku perilaku selaku mengaku baku kaku paku terpaku kuku beku membeku saku bangku
    siku liku berliku maluku pangku memangku pemangku tungku teuku tengku tuanku duku haiku otaku shikoku kamu ilmu berilmu tamu
    bertamu temu bertemu ketemu penemu jamu menjamu semu ramu meramu jemu buku-buku suku-suku tamu-tamu ilmu-ilmu`),
  ...whole('lainnya misalnya akhirnya meskipun walaupun tingkah'),
];

const czech = () => [
  ...wordsOf('by bych bys bychom byste').flatMap((verb) => [`a${verb} = aby ${verb}`, `kdy${verb} = když ${verb}`]),
  ...fused('ses se jsi, sis si jsi, naň na něj, nač na co, oč o co, zač za co'),
];

/** The persons of the past and the conditional. Nouns end in -łem too. */
function polish() {
  const persons = { ł: 'm ś', ła: 'm ś', li: 'śmy ście', ły: 'śmy ście' };
  const star = (past, words) => `*${past}${words.replace(' ', '')} = *${past} ${words}`;
  return [
    ...Object.entries(persons).flatMap(([past, endings]) => [
      ...wordsOf(endings).map((ending) => star(past, past === 'ł' ? `e${ending}` : ending)),
      ...['by', ...pairs('by', endings)].map((words) => star(past, words)),
    ]),
    star('ło', 'by'),
    ...fused(`powinienem powinien em,
      powinieneś powinien eś, powinnam powinna m, powinnaś powinna ś, powinniśmy powinni śmy, powinniście powinni ście`),
    ...wordsOf('by aby żeby gdyby jakby').flatMap((word) =>
      wordsOf('m ś śmy ście').map((ending) => `${word}${ending} = ${word} ${ending}`),
    ),
    ...whole(`źródłem umysłem stołem ciałem światłem siodłem zapałem oryginałem ogółem wystrzałem zmysłem zwierciadłem kościołem
      tyłem wałem ideałem dziełem pomysłem zespołem finałem namysłem udziałem podziałem oddziałem rozdziałem wydziałem działem
      materiałem upałem tytułem strzałem sygnałem osłem posłem generałem czołem kołem dołem masłem hasłem mydłem szkłem tłem
      skrzydłem krzesłem kanałem potencjałem kapitałem artykułem przemysłem aniołem diabłem pawłem michałem rafałem złem
      gardłem protokołem ostrzałem działam wysyłam wołam złam słaby`),
  ];
}

export const SPLITS = {
  cs: czech,
  de: german,
  en: english,
  es: spanish,
  fr: french,
  id: indonesian,
  it: italian,
  pl: polish,
  pt: () => [...portugueseClitics(), ...portugueseContractions()],
};
