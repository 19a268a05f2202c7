/** A mistake in words that name no part of the API, and then what a programmer should know of it. */
export type Remark = readonly [finding: string, advice?: string];

/** Some remarks as one phrase. */
export const phraseOf = (remarks: readonly Remark[]): string =>
  remarks.map(([finding, advice = '']) => finding + advice).join('; and ');
