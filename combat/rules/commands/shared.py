"""The commands that every game has. A game lists these, then its own, which win on a clash."""

from combat.rules.commands import (
    bulk_add,
    campaign,
    chat,
    checks,
    combatants,
    conditions,
    editing,
    faces,
    fights,
    giving_up,
    launch,
    ordinary_dice,
    ownership,
    several,
    undo,
    wounds,
)
from combat.rules.engine.command import Command
from combat.rules.scenes import (
    catalogue,
    mat,
    notes,
    obstacles,
    reshaping,
    scale,
    settings,
    tokens,
    travel,
)

SHARED_COMMANDS: tuple[type[Command], ...] = (
    *(combatants.Add, combatants.Remove, combatants.ClearFallen, editing.Edit, bulk_add.BulkAdd),
    *(
        ownership.Assign,
        ownership.Claim,
        ownership.Mark,
        conditions.AddCondition,
        conditions.RemoveCondition,
    ),
    *(fights.Start, fights.EndFight, fights.EndTurn, fights.GiveTurn),
    *(fights.Surprise, fights.JoinFight, fights.SitOut, launch.Launch),
    *(wounds.GiveWound, wounds.Heal, wounds.FightOn),
    *several.COMMANDS,
    faces.SetFace,
    *(giving_up.Flee, giving_up.Surrender, giving_up.BringBack),
    *(checks.AskRoll, checks.CancelAsk),
    *(campaign.PassTime, campaign.SetOptions, campaign.OpenSession, campaign.CloseSession),
    *(mat.LayMat, mat.RemoveMat, mat.Place, tokens.PlaceSeveral, tokens.LockMoves),
    *(obstacles.AddObstacle, obstacles.MoveObstacle, obstacles.RemoveObstacle),
    *(catalogue.AddScene, catalogue.CopyScene, catalogue.DeleteScene),
    *(travel.ShowScene, travel.PutSceneAway, travel.Send, travel.Travel),
    *(settings.SetScene, settings.AddLabel, settings.ChangeLabel, settings.RemoveLabel),
    *(obstacles.ChangeObstacle, notes.DescribeScene, reshaping.ReshapeScene),
    *(scale.RescaleScene, scale.LineUpGrid),
    *(chat.Say, chat.RollDice, ordinary_dice.RollOrdinaryDice, undo.Undo),
)
