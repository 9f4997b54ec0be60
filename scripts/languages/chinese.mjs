// GSD makes a word of each suffix, as in 消费 者, and PUD seldom does. A model that learns from both would guess.
import { isFrom } from './treebanks.mjs';

const SUFFIXES =
  '人者家性化率州省市县縣区區乡鄉镇鎮国國洲洋海河湖江山岛島湾灣港街站城院会會部局署所室厅廳馆館厂廠店场場园園宫宮寺堂校' +
  '队隊军軍党黨教派族语語文学學法制权權论論业業商员員师師官长長生们們赛賽奖獎节節期机機器车車船舰艦线線物品力量度感型式剂劑症病界币幣曲剧劇片书書';
const SUFFIXED = new RegExp(`^(\\p{sc=Han}{2,})([${SUFFIXES}])$`, 'u');
/** What these endings follow is no word. */
const WHOLE = /(大[学學]|社[会會]|公[园園]|政[党黨]|[帝王][国國])$/;

/** The suffix takes the word's place in the tree, and its stem is its `compound`. */
export function withSuffixesApart(sentence) {
  if (!isFrom('PUD')(sentence)) return sentence;
  const lines = sentence.trim().split('\n');
  const rows = lines.filter((line) => /^\d+\t/.test(line)).map((line) => line.split('\t'));
  const parts = rows.map(([, form, , upos]) => /NOUN|PROPN|ADJ/.test(upos) && !WHOLE.test(form) && SUFFIXED.exec(form));
  const ids = [0];
  for (const isCut of parts) ids.push(ids.at(-1) + (isCut ? 2 : 1));
  const words = rows.flatMap(([id, form, lemma, upos, xpos, feats, head, relation, , misc], i) => {
    if (!parts[i]) return [[ids[id], form, lemma, upos, xpos, feats, ids[head], relation, '_', misc]];
    const [, stem, suffix] = parts[i];
    return [
      [ids[id] - 1, stem, stem, upos, '_', '_', ids[id], 'compound', '_', 'SpaceAfter=No'],
      [ids[id], suffix, suffix, 'PART', '_', feats, ids[head], relation, '_', misc],
    ];
  });
  return `${[...lines.filter((line) => line.startsWith('#')), ...words.map((row) => row.join('\t'))].join('\n')}\n\n`;
}
