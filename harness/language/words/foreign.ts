/**
 * Frequent words of other languages in the Latin alphabet, none of which is a common English word.
 * They show that an answer is not English.
 */
export const FOREIGN_WORDS = new Set(
  [
    'le les des du une est sont vous votre vos pour avec dans sur pas et il elle je nous été que qui au aux',
    'reste veuillez merci voici oui',
    'der das und ist sind sie ihre ihr für mit nicht ein eine einen ich wir wurde noch bitte auf zu es gibt',
    'den dem von habe frei ja',
    'el los las una está están usted su sus para por con del ha sido hay quedan tu se sí favor gracias',
    'você sua seu não foi uma com são há em os obrigado',
    'di che è sono stata stato della gli ci tua sua puoi grazie',
    'het een van zijn uw je niet voor nog er',
    'och är att det för inte på ikke og',
    'się nie jest są został została',
    'bir ve için bu',
    'yang dan untuk anda telah sudah tidak ada',
    'của và bạn đã được không là còn',
  ].flatMap((line) => line.split(' ')),
);
