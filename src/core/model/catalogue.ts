/** The file in which a playground's site lists its models. */
export const CATALOGUE = 'models.json';

/** Its addresses are relative to the page. */
export interface ListedModel {
  readonly name: string;
  /** In English. */
  readonly language: string;
  readonly url: string;
  readonly bytes: number;
  readonly card?: string;
}
