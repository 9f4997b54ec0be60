// The lines of `train --abbreviations`, by language.
export const wordsOf = (text) => text.trim().split(/\s+/);

function abbreviations(beforeName, beforeNumber, others) {
  const lines = (text, sequel) => wordsOf(text).map((word) => `${word}.${sequel}`);
  return [...lines(beforeName, ' Name'), ...lines(beforeNumber, ' 1'), ...lines(others, '')];
}

export const ABBREVIATIONS = {
  ar: abbreviations('د أ م', 'ص', 'إلخ ق.م هـ'),
  cs: abbreviations(
    `p pí sl Ing Mgr Bc MUDr JUDr PhDr RNDr MVDr doc prof Dr dr sv gen plk kpt por mjr ul nám tř např tzv tj tzn
     resp popř příp mj zn vs`,
    'č čís čl odst písm str s obr tab kap sv tel r roč cca max min',
    'atd apod aj atp kol spol s.r.o a.s Sb st stol tis mil mld hod min př n.l ml Ph.D CSc pozn red angl lat něm',
  ),
  de: abbreviations(
    `Dr Prof Hr Hrn Fr St Dipl Ing Mag Mr Mrs bzw z.B d.h u.a v.a vgl sog bspw inkl exkl zzgl ggf evtl insb gem
     ehem geb gest verh hl Hl kath ev engl franz frz lat griech ital dt österr vs Gebr`,
    'Nr Abs Art Abb Tab Kap Bd S Tel ca max min mind rd Az Ziff Jan Feb Apr Aug Sep Sept Okt Nov Dez',
    `usw etc usf Mio Mill Mrd Tsd Std Min Sek Str Jh Jhd Jahrh Chr v n z u d o.ä u.ä s.o s.u z.T i.d.R u.U e.V a.D
     Co Inc Hrsg Aufl Anm allg bes eigtl urspr einschl Pkt MwSt Jr`,
  ),
  en: abbreviations(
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
  es: abbreviations(
    `Sr Sra Srta Sres Sras Dr Dra D Dña Lic Ing Arq Prof Profa Gral Cnel Tte Mons Fr Sto Sta Excmo Excma Ilmo Av
     Avda Pza Mr Mrs St vs cf p.ej`,
    'núm n pág págs p pp art arts cap vol fig tel aprox máx mín ene feb abr jun jul ago sept oct nov dic',
    'etc Ud Uds Vd Vds EE UU EE.UU S.A S.L Cía Ltda Inc Jr a.C d.C a.m p.m ej ed dpto depto admón hab min prov Univ',
  ),
  fr: abbreviations(
    'M MM Mme Mlle Dr Pr Me Mgr St Ste Mr Mrs av bd boul cf vs',
    'p pp art chap vol fig tél env max min janv févr avr juil sept oct nov déc no',
    'etc ex apr J.C éd coll dir hab Inc Jr Cie ibid cit P.S N.B resp',
  ),
  hi: abbreviations(
    'डॉ डा प्रो पं स्व सुश्री मो ए बी सी डी जी एच जे एल एम एन पी आर एस टी वी',
    'रु सं पृ क्र',
    'ई ई.पू कि.मी लि प्रा',
  ),
  id: abbreviations(
    `Dr dr Drs Dra Prof Ir H Hj KH Bpk Sdr Sdri Tn Ny Nn Yth Jl Jln Kab Kec Kel Prov PT CV St Mr Mrs Moh Muh Jend
     Kol Letjen Mayjen a.n u.p vs`,
    'No no hlm hal Rp Telp tgl thn Vol',
    'dll dsb dst dkk tsb yg Tbk Ltd Inc Jr S.H S.E S.Pd M.Si M.A s.d',
  ),
  it: abbreviations(
    `sig sigg sig.ra dott dott.ssa dr prof prof.ssa avv ing arch geom rag on sen mons gen S SS Mr Mrs St cfr vs es
     p.es`,
    'n nn nr art artt p pp pag pagg cap vol fig tab tel ca sec max min lett',
    'ecc etc a.C d.C S.p.A S.r.l c.d cit ed op ibid D.Lgs D.L Jr Inc ab P.S N.B',
  ),
  nl: abbreviations(
    `dhr mevr mw mr dr drs ir ing prof ds St Mr Mrs bijv bv o.a d.w.z m.b.t t.o.v i.p.v i.v.m m.a.w o.m t.a.v n.a.v
     a.u.b incl excl resp zgn evt vgl nl vs`,
    'nr blz p pag art fig tel ca max min ong jan feb apr aug sept okt nov dec',
    'enz etc e.d e.a m.i z.g B.V N.V jl a.s v.Chr n.Chr Chr mln mld Jr red Inc',
  ),
  pl: abbreviations(
    `p dr prof mgr inż hab doc ks św gen płk kpt por mjr red dyr ul al pl os im woj pow gm np tzw tj tzn m.in wg ds
     zob ang łac niem pt`,
    'nr art ust pkt poz str s rys tab tel godz ok ur zm t',
    'itd itp etc r w tys mln mld zł gr min proc br n.e p.n.e sp o.o S.A cd jw wyd',
  ),
  pt: abbreviations(
    `sr sra srs sras srta dr dra drs dras prof profa profs profas eng enga engª profª arq adv exmo exma exmos exmas ilmo ilma
     revmo Rev Pe Fr Mons D Dna Sto Sta Gen Cel Ten Cap Maj Sgt Alm Brig Cmte Dep Sen Gov Pres Des Ver av Al Trav Pça Rod
     Estr Lgo R Mr Mrs St cf vs p.ex i.e e.g`,
    `n nº núm p pp pág págs fig figs tab art arts cap caps vol vols séc sécs tel cel ap apt apto aprox máx mín ref proc
     inc par fl fls jan fev mar abr mai jun jul ago set out nov dez c ca`,
    `etc al ex Ltda Lda Cia Inc S.A Jr Exa Exas Ex.ª V.Exa a.C d.C P.S E.U.A obs ed eds org orgs coord trad op cit ibid
     dept depto dpto Univ Fac Assoc Ed hab min seg qua qui sáb dir esq adm pg pgto qtd unid cx`,
  ),
  ro: abbreviations(
    'dl dna dra Dl Dna dr prof conf ing av ec gen col lt sf Sf str bd jud com Gh Al Mr St cf ex vs',
    'nr art alin lit pag p pp fig tab vol cap tel aprox cca sec ian feb apr aug sept oct nov dec',
    'etc ș.a ș.a.m.d dvs î.Hr d.Hr î.e.n e.n S.A S.R.L mil mld ed Jr Inc',
  ),
  ru: abbreviations(
    `проф акад доц им св ул пер просп пл пос дер обл оз тов гр ген т.е т.к т.н напр см ср англ лат нем фр франц
     греч итал исп яп кит укр рус`,
    'стр с рис табл ст п пп гл т д кв корп тел ок род ум',
    'г гг в вв др пр т.д т.п т.ч н.э тыс млн млрд руб коп долл чел мин сек ч шт экз изд ред прим букв',
  ),
  sv: abbreviations(
    't.ex bl.a s.k d.v.s dvs p.g.a pga fr.o.m t.o.m f.d inkl exkl resp jfr enl ang ev dr prof St Mr Mrs vs',
    'kl nr s sid kap fig tel ca jan feb aug sept okt nov dec',
    'osv o.s.v etc m.m m.fl o.d e.d f.Kr e.Kr kr st milj tim min f.n d.y d.ä Jr Inc',
  ),
  tr: abbreviations(
    'Dr Prof Doç Yrd Av Op Uzm Öğr Gör Sn Hz Alb Gen Org Yzb Müh St Mr Mrs bkz örn',
    'No no s sf Tel md M.Ö M.S',
    'vb vs vd yy Cad Sok Mah Apt Bul Ltd Şti A.Ş T.C çev haz Jr Inc',
  ),
  uk: abbreviations(
    'проф акад доц ім св вул пров просп пл м с смт обл оз п напр див англ лат нім фр грец рос укр т.зв',
    'стор рис табл ст ч буд кв тел бл',
    'р рр ін т.д т.п т.ч н.е тис млн млрд грн коп дол хв год шт ред прим',
  ),
};
