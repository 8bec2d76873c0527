/** Compiles only for `never`, and otherwise has the compiler print each loss. */
export type None<Losses extends never> = Losses;

/** Each place at which `Now` lacks what `Then` had, as text. New fields and new members of a union are no loss. */
export type Lost<Then, Now, At extends string, Depth extends 0[] = []> = unknown extends Then
  ? never
  : Depth['length'] extends MaxDepth
    ? never
    : unknown extends Now
      ? `${At} has no type any more`
      : | ([Extract<Now, null | undefined>] extends [Then] ? never : `${At} may now be missing`)
        | LostMember<NonNullable<Then>, NonNullable<Now>, At, [...Depth, 0]>;

/** Groups of expected calls nest without end. No other released type is this deep. */
type MaxDepth = 12;

type Callable = (...parameters: never[]) => unknown;

type LostMember<Then, Now, At extends string, Depth extends 0[]> = Then extends string | number | boolean
  ? Then extends Now
    ? never
    : `${At} can't be ${string extends Then ? 'text' : number extends Then ? 'a number' : Then}`
  : Then extends AbortSignal
    ? Lost<true, Now extends AbortSignal ? true : false, At, Depth>
    : Then extends Promise<infer Value>
      ? Lost<Value, Awaited<Extract<Now, Promise<unknown>>>, At, Depth>
      : Then extends readonly unknown[]
        ? Lost<Then[number], Extract<Now, readonly unknown[]>[number], `${At}[]`, Depth>
        : Then extends Callable
          ? | LostParameter<Parameters<Then>, Parameters<Extract<Now, Callable>>, `${At}(…)`, Depth>
            | Lost<ReturnType<Then>, ReturnType<Extract<Now, Callable>>, `${At}()`, Depth>
          : LostField<Then, Closest<Then, OfSameKind<Then, Now>>, At, Depth>;

/** A parameter may become optional, and more may follow it. */
type LostParameter<Then, Now, At extends string, Depth extends 0[]> = {
  [Place in keyof Then & `${number}`]: LostMember<
    NonNullable<Then[Place]>,
    NonNullable<ValueOf<Now, Place>>,
    At,
    Depth
  >;
}[keyof Then & `${number}`];

/** The last step makes the compiler print the texts, and not this type's name. */
type LostField<Then, Now, At extends string, Depth extends 0[]> = {
  [Key in keyof Then & string]: [Having<Now, Key>] extends [never]
    ? `${At}.${Key} is gone`
    : Lost<Then[Key], ValueOf<Now, Key>, `${At}.${Key}`, Depth>;
}[keyof Then & string] extends infer Text extends string
  ? `${Text}`
  : never;

/** The members of a union that `Then` can be. Events differ in `type`, other members in `role` or `change`. */
type OfSameKind<Then, Now> = Now extends unknown
  ? Pick<Then, Tag & keyof Then & keyof Now> extends Pick<Now, Tag & keyof Then & keyof Now>
    ? Now
    : never
  : never;

type Tag = 'type' | 'role' | 'change';

/** Those that have every field. If there is none, all of them, so that the missing field is named. */
type Closest<Then, Now> = [Having<Now, keyof Then>] extends [never] ? Now : Having<Now, keyof Then>;

type Having<Now, Keys> = Now extends unknown ? ([Keys] extends [keyof Now] ? Now : never) : never;

type ValueOf<Now, Key> = Now extends unknown ? Now[Key & keyof Now] : never;
