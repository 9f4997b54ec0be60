// The lines of `train --abbreviations` and `train --splits` for the bundled models.
const wordsOf = (text) => text.trim().split(/\s+/);

function abbreviations(beforeName, beforeNumber, others) {
  const lines = (text, sequel) => wordsOf(text).map((word) => `${word}.${sequel}`);
  return [...lines(beforeName, ' Name'), ...lines(beforeNumber, ' 1'), ...lines(others, '')];
}

const english = {
  abbreviations: abbreviations(
    `Mr Mrs Ms Mx Messrs Mme Mlle Dr Drs Prof Profs Assoc Asst Rev Revd Fr Msgr Br Hon Rt Pres Gov Govs Sen Sens Rep Reps
     Amb Atty Supt Insp Det Const Ofc Cllr Gen Brig Col Maj Capt Cpt Lt Lieut Sgt Cpl Pvt Pte Pfc Spc Adm Cmdr Cdr Ens St
     Ste Mt Mts Ft Pt Wm Chas Thos Geo Jas e.g i.e cf viz vs v`,
    `no nos fig figs eq eqs eqn tab tbl p pp pg vol vols ch chs chap sec secs sect art arts para paras par ref refs ex op
     app ver rm apt ext tel ph approx ca c est max min avg pop b d fl Jan Feb Mar Apr Jun Jul Aug Sep Sept Oct Nov Dec Rs`,
    `etc al Inc Ltd Corp Co Cos Bros Pty Plc Jr Sr Esq Ph.D M.D B.A M.A B.S M.S B.Sc M.Sc LL.B dept depts univ govt assn
     Inst Natl Intl intl Acad Soc Proc Mfg Mgr Dir Admin Ave Blvd Rd Ln Hwy Pkwy Sq Pl Ct Cres bldg Mon Tue Tues Wed Thu
     Thur Thurs Fri Sat a.m p.m A.M P.M A.D B.C B.C.E C.E U.S U.S.A U.K U.N E.U D.C N.Y L.A P.S P.O N.B a.k.a R.S.V.P
     Ala Ariz Calif Colo Conn Fla Ga Ky Md Mich Minn Neb Nev Okla Tenn Va Vt Wis Wyo Ont tsp tbsp oz lb lbs qt gal doz pkg
     ft yd yds mi sq cu hr hrs mins mo mos wk wks yr yrs deg temp ed eds edn trans ibid cit seq suppl viz misc incl excl
     esp resp attn encl acct amt qty appt abbr orig prev mgmt sp spp`,
  ),
  splits: [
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
  ),
};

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

const portuguese = {
  abbreviations: abbreviations(
    `sr sra srs sras srta dr dra drs dras prof profa profs profas eng enga engª profª arq adv exmo exma exmos exmas ilmo ilma
     revmo Rev Pe Fr Mons D Dna Sto Sta Gen Cel Ten Cap Maj Sgt Alm Brig Cmte Dep Sen Gov Pres Des Ver av Al Trav Pça Rod
     Estr Lgo R Mr Mrs St cf vs p.ex i.e e.g`,
    `n nº núm p pp pág págs fig figs tab art arts cap caps vol vols séc sécs tel cel ap apt apto aprox máx mín ref proc
     inc par fl fls jan fev mar abr mai jun jul ago set out nov dez c ca`,
    `etc al ex Ltda Lda Cia Inc S.A Jr Exa Exas Ex.ª V.Exa a.C d.C P.S E.U.A obs ed eds org orgs coord trad op cit ibid
     dept depto dpto Univ Fac Assoc Ed hab min seg qua qui sáb dir esq adm pg pgto qtd unid cx`,
  ),
  splits: [...portugueseClitics(), ...portugueseContractions()],
};

export const SEGMENTER_LISTS = { en: english, pt: portuguese };
