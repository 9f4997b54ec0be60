// The bundled models' lemmas for everyday words. The sentences are invented and model-labelled.
import { expect, test } from 'vitest';
import { load } from '../src/index.js';

const parsers = { en: await load('en', { precompute: 'none' }), pt: await load('pt', { precompute: 'none' }) };
/** A word, and the lemma that it must get. */
const MARKED = /(\p{L}+)=(\p{L}+)/gu;

const CASES: [keyof typeof parsers, string, string][] = [
  [
    'en',
    'irregular verbs',
    `The choir sang=sing all night.
    The ship sank=sink near the coast.
    She wept=weep quietly.
    He knelt=kneel by the bed.
    They fled=flee the city.
    The cat crept=creep into the room.
    He strode=stride across the yard.
    She wove=weave a basket.
    The child clung=cling to her mother.
    He swore=swear an oath.
    She tore=tear the letter.
    The bell rang=ring twice.
    He slid=slide down the hill.
    The sun shone=shine brightly.
    They forbade=forbid smoking.
    She forgave=forgive him.
    He undertook=undertake the task.
    The team overcame=overcome its problems.
    I mistook=mistake her for a friend.
    The wind blew=blow hard.
    She swept=sweep the floor.
    He bled=bleed heavily.
    They bred=breed horses.
    The door swung=swing open.
    He wrung=wring the towel.
    She has sworn=swear to help.
    The lake has frozen=freeze.
    The vase was stolen=steal.
    He has ridden=ride a camel.
    They have forsaken=forsake us.
    A problem arose=arise.
    She awoke=awake at dawn.
    The tiger sprang=spring forward.
    The room stank=stink of fish.
    He lent=lend me a pen.
    She sought=seek advice.
    The tree fell=fall on the road.
    I saw=see a fox.
    He lay=lie on the grass.
    We found=find the key.
    She wound=wind the clock.
    He ground=grind the coffee.
    The prices rose=rise sharply.
    She bore=bear the cost.
    He lit=light a candle.
    They dwelt=dwell in caves.
    The knight slew=slay the dragon.
    She dreamt=dream of home.
    He leapt=leap over the fence.
    The car sped=speed away.
    The court upheld=uphold the ruling.
    They withheld=withhold the money.
    She rewrote=rewrite the essay.
    He outgrew=outgrow his shoes.
    I overslept=oversleep again.
    She hid=hide the cake.
    He spat=spit on the ground.
    They shook=shake hands.
    Birds sing=sing.
    Bees sting=sting.
    Dogs bark=bark.
    Cattle breed=breed quickly.
    Ships sank=sink.
    Prices fell=fall.
    He drank=drink.`,
  ],
  [
    'en',
    'regular verbs',
    `He mopped=mop the floor.
    She moped=mope all day.
    They hopped=hop over the wall.
    He scraped=scrape the pan.
    We scrapped=scrap the plan.
    She pinned=pin the note.
    He pined=pine for home.
    They panicked=panic.
    She is dyeing=dye her hair.
    The plants are dying=die.
    He is lying=lie to us.
    They quarrelled=quarrel often.
    She fries=fry the eggs.
    He buzzes=buzz the door.
    The baby giggled=giggle.
    We canoed=canoe down the river.
    They skied=ski in Austria.
    He stared=stare at me.
    She starred=star in a film.
    They were whispering=whisper.
    She singed=singe her hair.`,
  ],
  [
    'en',
    'plurals, and singulars that look like them',
    `The mice=mouse ate the cheese.
    Her teeth=tooth hurt.
    The wolves=wolf howled.
    Sharpen the knives=knife.
    The cacti=cactus need little water.
    These fungi=fungus are poisonous.
    Such phenomena=phenomenon are rare.
    Both theses=thesis were rejected.
    The crises=crisis deepened.
    The indices=index rose.
    Multiply the matrices=matrix.
    The calves=calf grazed.
    He baked two loaves=loaf.
    The thieves=thief escaped.
    The lice=louse spread.
    The nuclei=nucleus divide.
    The alumni=alumnus donated money.
    The stimuli=stimulus were visual.
    The firemen=fireman arrived.
    The leaves=leaf turned red.
    The shelves=shelf are empty.
    The heroes=hero returned.
    The buses=bus were late.
    The vertebrae=vertebra were fused.
    The hypotheses=hypothesis were tested.
    Read the appendices=appendix.
    The antennae=antenna twitched.
    The elves=elf danced.
    Their hooves=hoof clattered.
    The octopus=octopus hid.
    The atlas=atlas is heavy.
    This species=species is rare.
    The canvas=canvas tore.
    The iris=iris is blue.
    The corpora=corpus are large.
    The analyses=analysis agree.
    My grandchildren=grandchild visited.
    The diagnoses=diagnosis differ.`,
  ],
  [
    'en',
    'degrees of adjectives',
    `This is the thinnest=thin slice.
    He is fatter=fat than me.
    It was the wettest=wet summer.
    She is the happiest=happy child.
    The soup is tastier=tasty today.
    Take the widest=wide road.
    It is the ugliest=ugly house.
    He is braver=brave than you.
    The tea is bitter=bitter.
    She is an honest=honest woman.
    It was a modest=modest gain.
    The meat is tender=tender.
    This box is heavier=heavy.
    That is the reddest=red apple.
    He is the laziest=lazy student.
    A gentler=gentle slope lies ahead.
    This one is slimmer=slim.
    He ran faster=fast.
    The water is cooler=cool here.
    She was eager=eager.
    It is the cutest=cute puppy.`,
  ],
  [
    'en',
    'words that no lexicon has',
    `She blorked=blork the server.
    The wugs=wug are asleep.
    He retweeted=retweet the post.
    We googled=google it.
    She unfriended=unfriend him.
    The chatbots=chatbot failed.
    They are vlogging=vlog daily.
    He texted=text me.
    The podcasts=podcast are free.
    We refactored=refactor the code.
    She tokenized=tokenize the text.
    They livestreamed=livestream the match.
    He photoshopped=photoshop the image.`,
  ],
  [
    'pt',
    'verbs',
    `Eu recomendo=recomendar este livro.
    Eu durmo=dormir cedo.
    Eu peço=pedir desculpa.
    Eu meço=medir a mesa.
    Eu caibo=caber aqui.
    Eu trago=trazer o pão.
    Eu sinto=sentir frio.
    Eu minto=mentir às vezes.
    Eu fujo=fugir do sol.
    Eu odeio=odiar filas.
    Eu passeio=passear com o cão.
    Eu corrijo=corrigir os testes.
    Eu visto=vestir o casaco.
    Eu cozinho=cozinhar todos os dias.
    Eu moro=morar em Lisboa.
    Eu leio=ler muito.
    Eu paguei=pagar a conta.
    Eu fiquei=ficar em casa.
    Eu dancei=dançar muito.
    Eles puseram=pôr a mesa.
    Eles couberam=caber no carro.
    Nós fizemos=fazer o jantar.
    Ela foi=ser professora.
    Eles vieram=vir ontem.
    Eles viram=ver o filme.
    Tu sabes=saber a resposta.
    Tu comeste=comer tudo.
    Se eu pudesse=poder, ajudava=ajudar.
    Quando ele vier=vir, jantamos=jantar.
    Nós venderemos=vender a casa.
    Nós cantávamos=cantar juntos.
    Espero que ele traga=trazer o livro.
    Eles constroem=construir casas.
    Ela sorriu=sorrir.
    Feche=fechar a porta.
    Abra=abrir a janela.
    Vou vendê=vender-lo hoje.
    Quero parti=partir-lo ao meio.
    Vou fazê=fazer-lo já.
    Vamos pintá=pintar-la de azul.
    Eu tuitei=tuitar a notícia.`,
  ],
  [
    'pt',
    'nouns and adjectives',
    `Os cães=cão ladram.
    Os pães=pão estão quentes.
    Os anéis=anel são de ouro.
    Os limões=limão são azedos.
    Os faróis=farol estão acesos.
    Os funis=funil são de metal.
    Os répteis=réptil dormem.
    As nuvens=nuvem passam.
    O lápis=lápis caiu.
    As flores são amarelas=amarelo.
    Os olhos são azuis=azul.
    As raízes=raiz cresceram.`,
  ],
];

test.each(CASES)('%s lemmatises %s', (model, _, lines) => {
  const marked = lines.split(/\n */);
  const found = marked.map((line) => {
    const words = parsers[model].parse(line.replace(MARKED, '$1')).sentences.flatMap((sentence) => sentence.words);
    return line.replace(MARKED, (__, form) => `${form}=${words.find((word) => word.form === form)?.lemma}`);
  });
  expect(found).toEqual(marked);
});
