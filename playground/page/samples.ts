/** By language code. */
const SAMPLES: Readonly<Record<string, string>> = {
  ar: 'قرأت الطالبة كتابا جديدا في المكتبة. يزور السياح المدينة القديمة كل صيف.',
  cs: 'Stará sova našla na střeše modré pírko. Děti, které bydlí u řeky, ji každý večer pozorují.',
  de: 'Die alte Eule fand eine blaue Feder auf dem Dach. Die Kinder, die am Fluss wohnen, beobachten sie jeden Abend.',
  en: 'The old owl found a blue feather on the roof. Children who live near the river watch her every evening.',
  es: 'El viejo búho encontró una pluma azul en el tejado. Los niños que viven cerca del río lo miran cada tarde.',
  fr: 'Le vieux hibou a trouvé une plume bleue sur le toit. Les enfants qui habitent près du fleuve le regardent chaque soir.',
  hi: 'बूढ़े उल्लू ने छत पर एक नीला पंख देखा। नदी के पास रहने वाले बच्चे हर शाम उसे देखते हैं।',
  id: 'Burung tua itu menemukan bulu biru di atap. Anak-anak yang tinggal di dekat sungai melihatnya setiap sore.',
  it: 'Il vecchio gufo ha trovato una piuma blu sul tetto. I bambini che vivono vicino al fiume lo guardano ogni sera.',
  ja: '年老いたフクロウが屋根の上で青い羽を見つけた。川の近くに住む子供たちは毎晩その鳥を見ている。',
  ko: '늙은 부엉이가 지붕에서 파란 깃털을 발견했다. 강 근처에 사는 아이들은 저녁마다 그 새를 바라본다.',
  nl: 'De oude uil vond een blauwe veer op het dak. De kinderen die bij de rivier wonen, zien hem elke avond.',
  pl: 'Stara sowa znalazła na dachu niebieskie pióro. Dzieci, które mieszkają nad rzeką, obserwują ją co wieczór.',
  pt: 'A velha coruja encontrou uma pena azul no telhado. As crianças que moram perto do rio observam a ave todas as noites.',
  ro: 'Bufnița bătrână a găsit o pană albastră pe acoperiș. Copiii care locuiesc lângă râu o privesc în fiecare seară.',
  ru: 'Старая сова нашла на крыше синее перо. Дети, которые живут у реки, видят её каждый вечер.',
  sv: 'Den gamla ugglan hittade en blå fjäder på taket. Barnen som bor vid floden ser henne varje kväll.',
  tr: 'Yaşlı baykuş çatıda mavi bir tüy buldu. Nehrin yanında yaşayan çocuklar onu her akşam izliyor.',
  uk: 'Стара сова знайшла на даху синє перо. Діти, які живуть біля річки, бачать її щовечора.',
  zh: '一只老猫头鹰在屋顶上发现了蓝色的羽毛。住在河边的孩子们每天晚上都来看它。',
};

/** For a BCP 47 tag. */
export function sampleFor(language: string): string | undefined {
  const [code] = language.split('-');
  return Object.hasOwn(SAMPLES, code) ? SAMPLES[code] : undefined;
}

export const isSample = (text: string): boolean => Object.values(SAMPLES).includes(text);
