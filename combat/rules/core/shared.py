"""The commands that every game has. A game lists these, then its own, which win on a clash."""

from combat.rules.core import (
    campaign,
    cast,
    chat,
    checks,
    fights,
    marks,
    mat,
    obstacles,
    ordinary_dice,
    troupe,
    undo,
    wounds,
)
from combat.rules.core.command import Command

SHARED_COMMANDS: tuple[type[Command], ...] = (
    *(cast.Add, cast.Remove, cast.ClearFallen, cast.Edit, troupe.AddTroupe),
    *(marks.Assign, marks.Claim, marks.Mark, marks.AddCondition, marks.RemoveCondition),
    *(fights.Start, fights.EndFight, fights.EndTurn, fights.GiveTurn),
    *(fights.Surprise, fights.JoinFight, fights.SitOut),
    *(wounds.GiveWound, wounds.Heal, wounds.FightOn),
    *(checks.AskRoll, checks.CancelAsk),
    *(campaign.PassTime, campaign.SetOptions, campaign.OpenSession, campaign.CloseSession),
    *(mat.LayMat, mat.RemoveMat, mat.Place),
    *(obstacles.AddObstacle, obstacles.MoveObstacle, obstacles.RemoveObstacle),
    *(chat.Say, chat.RollDice, ordinary_dice.RollOrdinaryDice, undo.Undo),
)
