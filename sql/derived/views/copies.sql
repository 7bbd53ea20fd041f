-- One row per history that may have a copy. Those with the same `hand` are one hand. Private.
-- Where ids last, copies have the same site, id, stacks and pot. Elsewhere they are in different
-- files, and have the same players, stacks, board and actions, and no cards that disagree.
-- The hashes are never stored, because they may change with DuckDB.
create or replace view _pipeline.copies as
with seated as (
    select
        file_id,
        line,
        sum(hash(stack)) as stacks,
        sum(hash(hash(turn, player, stack))) as seating,
        sum(hash(hash(turn, cards))) as cards,
        -- The set of facts that this copy has, so that two copies can be compared. Each player has
        -- one bit that says their cards are known, and one that says they are hero.
        bit_or(((cards > 0)::bigint + 2 * hero::bigint) << (2 * (turn % 30))) as knows
    from _pipeline.twin_players
    group by file_id, line
),

twins as (
    select
        histories.*,
        seated.stacks,
        seated.seating,
        seated.cards,
        seated.knows
    from _pipeline.histories as histories
    inner join seated using (file_id, line)
),

acted as (
    select
        twins.file_id,
        twins.line,
        sum(hash(hash(actions.step, actions.seat, actions.action, actions.amount))) as actions
    from _pipeline.actions as actions
    inner join twins using (file_id, line)
    where not twins.id_lasts
    group by twins.file_id, twins.line
),

alike as (
    select
        twins.*,
        case
            when twins.id_lasts then hash(twins.site, twins.hand_id, twins.stacks, twins.pot)
            -- An old PokerNow log has no ids, but numbers the hands of its game.
            else hash(
                twins.rules, twins.seating, twins.board, acted.actions,
                case when twins.site = 'PokerNow' then twins.hand_id end
            )
        end as play
    from twins
    left join acted using (file_id, line)
),

clashes as (
    select alike.play
    from alike
    inner join _pipeline.twin_players as players using (file_id, line)
    where not alike.id_lasts and players.cards > 0
    group by alike.play, players.turn
    having min(players.cards) != max(players.cards)
),

dealt as (
    select
        *,
        hash(
            play, case when play in (select clashes.play from clashes) then cards else 0 end
        ) as deal
    from alike
)

select
    *,
    hash(
        deal,
        case
            when id_lasts then 0
            else row_number() over (partition by deal, file_id order by line)
        end
    ) as hand
from dealt;
